package hpcplay.report;

import hpcplay.host.Difference;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Collects one task's diffs, and gives each once, with the hosts that have it. */
public final class FoldedDiffs {
    /** The lines of one or more diffs. */
    public record Group(Set<String> hosts, List<String> lines) {}

    /** The count tells apart equal diffs on one host, such as a command that a loop runs twice. */
    private record Key(List<String> lines, int count) {}

    private Folded<Key> diffs = new Folded<>();

    public void add(String host, List<String> lines) {
        int count = 0;
        while (!diffs.add(host, new Key(lines, count))) count++;
    }

    /** Adds the task's diffs, if they are to be shown. */
    void add(TaskReport report) {
        for (Execution execution : report.executions()) {
            for (Difference difference : Diffs.shown(report, execution))
                add(execution.delegate().orElse(report.host()), Diffs.lines(difference));
        }
    }

    /** Neighbours that have the same hosts make one group. */
    public List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        diffs.forEach((diff, hosts) -> {
            if (groups.isEmpty() || !groups.get(groups.size() - 1).hosts().equals(hosts))
                groups.add(new Group(hosts, new ArrayList<>()));
            groups.get(groups.size() - 1).lines().addAll(diff.lines());
        });
        return groups;
    }

    /** Prints the diffs, and forgets them. */
    public void print(Screen screen) {
        print(screen, "");
    }

    void print(Screen screen, String margin) {
        for (Group group : groups()) {
            screen.line(Colour.PLAIN, margin + "on " + NodeSet.fold(group.hosts()) + ":");
            group.lines().forEach(line -> screen.line(colour(line), margin + line.replace("\n", "\n" + margin)));
        }
        diffs = new Folded<>();
    }

    public static Colour colour(String line) {
        if (line.startsWith("+")) return Colour.GREEN;
        if (line.startsWith("-") || line.startsWith("!")) return Colour.RED;
        return line.startsWith("@") || line.startsWith("~") ? Colour.CYAN : Colour.PLAIN;
    }
}
