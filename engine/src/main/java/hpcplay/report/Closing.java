package hpcplay.report;

import hpcplay.run.Tally;
import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What ends a run on a terminal: the changes, the warnings, each host's counts and, last, the failures in full. */
final class Closing {
    /** With more, the changes of 500 hosts that each have their own would push all else off the screen. */
    private static final int MOST_LINES_OF_A_KIND = 12;

    private record Failure(String task, Origin origin, Verdict verdict, List<String> lines) {}

    private final long began = System.nanoTime();
    private final boolean dryRun;
    private final Plan changes = new Plan();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Folded<Failure> failures = new Folded<>();
    private final Set<String> lost = new HashSet<>();
    private boolean interrupted;

    Closing(boolean dryRun) {
        this.dryRun = dryRun;
    }

    void add(TaskReport report) {
        changes.add(report);
        Verdict verdict = Verdict.of(report);
        if (!verdict.isFatal()) return;
        failures.add(
                report.host(), new Failure(report.turn().title(), report.origin(), verdict, Failures.lines(report)));
        lost.add(report.host());
    }

    /** False if it was given before. */
    boolean warn(String warning) {
        return warnings.add(warning);
    }

    void interrupt() {
        interrupted = true;
    }

    void print(Page page, Map<String, Tally> tallies) {
        printChanges(page);
        if (!warnings.isEmpty()) page.heading("Warnings");
        warnings.forEach(warning -> page.verbatim(2, Colour.MAGENTA, "- " + warning));
        printCounts(page, tallies);
        if (!failures.isEmpty()) page.heading("Failures");
        failures.forEach((failure, hosts) -> {
            page.text(
                    2,
                    Colour.RED,
                    failure.verdict().word() + " " + NodeSet.fold(hosts) + " at \"" + failure.task() + "\"");
            page.verbatim(4, Colour.PLAIN, failure.origin().toString());
            failure.lines().forEach(line -> page.verbatim(4, Colour.PLAIN, line));
        });
        page.blankLine();
        page.text(0, lost.isEmpty() && !interrupted ? Colour.GREEN : Colour.RED, outcome(tallies));
    }

    private void printChanges(Page page) {
        if (!changes.isEmpty()) page.heading(dryRun ? "Would change" : "Changed");
        changes.forEachKind((heading, lines) -> {
            page.text(2, Colour.YELLOW, heading);
            lines.stream().limit(MOST_LINES_OF_A_KIND).forEach(line -> page.text(4, Colour.PLAIN, line));
            if (lines.size() > MOST_LINES_OF_A_KIND)
                page.text(
                        4,
                        Colour.PLAIN,
                        "and " + Remarks.count(lines.size() - MOST_LINES_OF_A_KIND, "more set") + " of hosts");
        });
    }

    private static void printCounts(Page page, Map<String, Tally> tallies) {
        Folded<Tally> alike = new Folded<>();
        tallies.forEach(alike::add);
        Map<String, Tally> rows = new LinkedHashMap<>();
        alike.forEach((tally, hosts) -> rows.put(NodeSet.fold(hosts), tally));
        int column = 4
                + rows.keySet().stream()
                        .mapToInt(String::length)
                        .filter(length -> length < page.width() / 2)
                        .max()
                        .orElse(0);
        if (!rows.isEmpty()) page.heading("Hosts");
        rows.forEach((hosts, tally) -> page.row(
                2,
                new Phrase(Console.colour(tally), hosts),
                column,
                List.of(new Phrase(Colour.PLAIN, Remarks.counts(tally)))));
    }

    private String outcome(Map<String, Tally> tallies) {
        String time = Remarks.time(Duration.ofNanos(System.nanoTime() - began));
        String hosts = Remarks.count(tallies.size(), "host");
        long changed =
                tallies.values().stream().filter(tally -> tally.changed() > 0).count();
        String change = changed == 0
                ? (dryRun ? "nothing would change" : "nothing changed")
                : changed + (dryRun ? " would change" : " changed");
        String failed = lost.isEmpty() ? "" : ", " + lost.size() + " failed";
        String what = interrupted ? "Interrupted after " : dryRun ? "Dry run ended in " : "Ended in ";
        return what + time + ": " + hosts + ", " + change + failed + ".";
    }
}
