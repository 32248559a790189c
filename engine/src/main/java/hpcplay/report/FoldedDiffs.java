package hpcplay.report;

import hpcplay.value.NodeSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects one task's diffs, and prints each once, under the folded names of the hosts that have it. */
public final class FoldedDiffs {
    /** The count tells apart equal diffs on one host, such as a command that a loop runs twice. */
    private record Key(List<String> lines, int count) {}

    private final Map<Key, Set<String>> hosts = new LinkedHashMap<>();

    public void add(String host, List<String> lines) {
        int count = 0;
        while (!hosts.computeIfAbsent(new Key(lines, count), key -> new HashSet<>())
                .add(host)) count++;
    }

    public void print(Screen screen) {
        Set<String> previous = Set.of();
        for (Map.Entry<Key, Set<String>> diff : hosts.entrySet()) {
            if (!diff.getValue().equals(previous))
                screen.line(Colour.PLAIN, "on " + NodeSet.fold(diff.getValue()) + ":");
            previous = diff.getValue();
            diff.getKey().lines().forEach(line -> screen.line(colour(line), line));
        }
        hosts.clear();
    }

    private static Colour colour(String line) {
        if (line.startsWith("+")) return Colour.GREEN;
        if (line.startsWith("-") || line.startsWith("!")) return Colour.RED;
        return line.startsWith("@") || line.startsWith("~") ? Colour.CYAN : Colour.PLAIN;
    }
}
