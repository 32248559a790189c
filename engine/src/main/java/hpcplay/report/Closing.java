package hpcplay.report;

import hpcplay.run.Tally;
import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What ends a run on a terminal: the changes, the warnings, each host's counts and, last, the failures in full. */
final class Closing {
    /** With more, the changes of 500 hosts that each have their own would push all else off the screen. */
    private static final int MOST_LINES_OF_A_KIND = 12;

    private final long began = System.nanoTime();
    private final boolean dryRun;
    private final Plan changes = new Plan();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final FatalFailures failures = new FatalFailures();
    private boolean interrupted;

    Closing(boolean dryRun) {
        this.dryRun = dryRun;
    }

    void add(TaskReport report) {
        changes.add(report);
        if (Verdict.of(report).isFatal()) failures.add(report);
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
        warnings.forEach(warning -> page.message(2, Colour.MAGENTA, "- " + warning));
        printCounts(page, tallies);
        failures.print(page);
        page.blankLine();
        page.text(0, failures.hosts() == 0 && !interrupted ? Colour.GREEN : Colour.RED, outcome(tallies));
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
        String failed = failures.hosts() == 0 ? "" : ", " + failures.hosts() + " failed";
        String what = interrupted ? "Interrupted after " : dryRun ? "Dry run ended in " : "Ended in ";
        return what + time + ": " + hosts + ", " + change + failed + ".";
    }
}
