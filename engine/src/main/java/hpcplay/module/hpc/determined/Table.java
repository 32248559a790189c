package hpcplay.module.hpc.determined;

import hpcplay.module.hpc.determined.Finding.Status;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays a verdict out in 120 columns. Hosts with the same finding share a row, whose fix stands below it. */
final class Table {
    private static final List<String> HEADINGS = List.of("requirement", "hosts", "needed", "found", "status");
    private static final List<Integer> WIDTHS = List.of(22, 16, 32, 36, 6);
    private static final String GAP = "  ";
    private static final int WIDTH = 120;

    private Table() {}

    static String of(Verdict verdict) {
        Map<Finding, List<String>> hosts = new LinkedHashMap<>();
        verdict.rows()
                .forEach(row -> hosts.computeIfAbsent(row.finding(), finding -> new ArrayList<>())
                        .add(row.host()));
        List<String> lines = new ArrayList<>(row(HEADINGS));
        lines.addAll(row(WIDTHS.stream().map("-"::repeat).toList()));
        hosts.forEach((finding, names) -> {
            Requirement requirement = finding.requirement();
            lines.addAll(row(List.of(
                    requirement.title(),
                    NodeSet.fold(names),
                    Finding.inert(requirement.needed()),
                    finding.found(),
                    finding.status().word())));
            // That one would repeat on every row of a host that is down.
            boolean obvious = finding.fix().equals(Requirement.CHECK_AGAIN);
            if (!finding.fix().isEmpty() && !obvious) lines.addAll(fix(finding.fix()));
        });
        lines.add("");
        lines.add(String.join(
                ", ",
                Stream.of(Status.values())
                        .map(status -> hosts.keySet().stream()
                                        .filter(finding -> finding.status() == status)
                                        .count()
                                + " " + status.word())
                        .toList()));
        return String.join("\n", lines);
    }

    private static List<String> fix(String text) {
        String label = " ".repeat(WIDTHS.get(0)) + GAP + "fix: ";
        List<String> parts = wrap(text, WIDTH - label.length());
        return IntStream.range(0, parts.size())
                .mapToObj(line -> (line == 0 ? label : " ".repeat(label.length())) + parts.get(line))
                .toList();
    }

    private static List<String> row(List<String> cells) {
        List<List<String>> wrapped = IntStream.range(0, cells.size())
                .mapToObj(column -> wrap(cells.get(column), WIDTHS.get(column)))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(1);
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < cells.size(); column++) {
                String part =
                        line < wrapped.get(column).size() ? wrapped.get(column).get(line) : "";
                text.append(part)
                        .append(" ".repeat(WIDTHS.get(column) - part.length()))
                        .append(GAP);
            }
            lines.add(text.toString().stripTrailing());
        }
        return lines;
    }

    /** Breaks at a space, or else after a comma or slash, or else anywhere. */
    private static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (rest.length() > width) {
            int end = rest.lastIndexOf(' ', width);
            if (end <= 0) end = Math.max(rest.lastIndexOf(',', width - 1), rest.lastIndexOf('/', width - 1)) + 1;
            if (end <= 1) end = width;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
        }
        lines.add(rest);
        return lines;
    }
}
