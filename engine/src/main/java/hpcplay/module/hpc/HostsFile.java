package hpcplay.module.hpc;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Edits the text of /etc/hosts so that each of the cluster's names has exactly one address. */
final class HostsFile {
    private static final String BEGIN = "# BEGIN cluster nodes, kept by hpcplay";
    private static final String END = "# END cluster nodes";

    private HostsFile() {}

    /** Writes the entries as one block, and takes their names off every other line, such as Debian's 127.0.1.1. */
    static String with(String text, Map<String, List<String>> namesByAddress) {
        Set<String> ours = namesByAddress.values().stream()
                .flatMap(List::stream)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        List<String> lines = text.lines().toList();
        int begin = lines.indexOf(BEGIN);
        int end = lines.lastIndexOf(END);
        boolean hasBlock = begin >= 0 && end > begin;
        List<String> edited = new ArrayList<>(without(ours, hasBlock ? lines.subList(0, begin) : lines));
        edited.add(BEGIN);
        namesByAddress.forEach((address, names) -> edited.add(address + " " + String.join(" ", names)));
        edited.add(END);
        if (hasBlock) edited.addAll(without(ours, lines.subList(end + 1, lines.size())));
        return String.join("\n", edited) + "\n";
    }

    private static List<String> without(Set<String> names, List<String> lines) {
        // A marker that lost its partner would otherwise pair up with the new block's, and swallow the lines between.
        return lines.stream()
                .filter(line -> !line.equals(BEGIN) && !line.equals(END))
                .flatMap(line -> without(names, line).stream())
                .toList();
    }

    private static Optional<String> without(Set<String> names, String line) {
        String[] entryAndComment = line.split("#", 2);
        List<String> words = List.of(entryAndComment[0].strip().split("\\s+", -1));
        List<String> kept = words.stream()
                .filter(word -> !names.contains(word.toLowerCase(Locale.ROOT)))
                .toList();
        if (kept.size() == words.size()) return Optional.of(line);
        if (kept.size() <= 1) return Optional.empty();
        return Optional.of(String.join(" ", kept) + (entryAndComment.length > 1 ? " #" + entryAndComment[1] : ""));
    }
}
