package hpcplay.history;

import hpcplay.report.Colour;
import hpcplay.report.Console;
import hpcplay.report.Screen;
import hpcplay.run.Tally;
import hpcplay.value.NodeSet;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Prints records: the list of runs, and one run with its diffs. */
public record RunView(Screen screen) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.systemDefault());
    private static final String ROW = "%-20s  %-16s  %-11s  %5s  %7s  %s";

    public void list(List<Summary> runs) {
        Set<String> installations = History.installations(runs);
        screen.line(Colour.PLAIN, ROW.formatted("RUN", "STARTED", "OUTCOME", "HOSTS", "CHANGED", "WHAT"));
        for (Summary run : runs) {
            int changed = run.hosts().values().stream().mapToInt(Tally::changed).sum();
            String what = run.subject() + (installations.contains(run.id()) ? " (installation)" : "");
            screen.line(
                    run.outcome().equals("ok") ? Colour.PLAIN : Colour.RED,
                    ROW.formatted(
                            run.id(),
                            TIME.format(Instant.parse(run.started())),
                            run.outcome(),
                            run.hosts().size(),
                            changed,
                            what));
        }
    }

    public void show(RunRecord record) {
        Summary run = record.summary();
        screen.line(
                Colour.PLAIN,
                "run %s, started %s by hpcplay %s: %s"
                        .formatted(
                                run.id(),
                                TIME.format(Instant.parse(run.started())),
                                run.invocation().version(),
                                run.outcome()));
        screen.line(
                Colour.PLAIN,
                run.rollbackOf().isPresent() ? run.subject() : run.invocation().commandLine());
        run.barriers().forEach(reason -> screen.line(Colour.MAGENTA, "It cannot be rolled back: " + reason));
        if (!run.inputs().isEmpty()) screen.banner("INPUTS");
        run.inputs()
                .forEach(input -> screen.line(
                        Colour.PLAIN,
                        "%-40s  %s"
                                .formatted(
                                        input.checksum().orElse("(no checksum: it may hold a secret)"), input.path())));

        Map<Integer, List<RunStep>> steps = record.changesByTurn();
        Map<Integer, List<TaskEnd>> ends = record.failuresByTurn();
        Set<Integer> numbers = new TreeSet<>(steps.keySet());
        numbers.addAll(ends.keySet());
        numbers.forEach(
                number -> task(record, steps.getOrDefault(number, List.of()), ends.getOrDefault(number, List.of())));
        packages(record);
        Console.recap(run.hosts(), screen);
    }

    private void task(RunRecord record, List<RunStep> steps, List<TaskEnd> failures) {
        screen.banner(Console.title(
                steps.isEmpty() ? failures.get(0).turn() : steps.get(0).turn()));
        record.diffs(steps).print(screen);
        failures.forEach(failure -> screen.line(
                Colour.RED,
                "fatal: [" + failure.host() + "]: " + failure.message()
                        + (failure.policy().ignored() ? " (ignored)" : "")));
    }

    private void packages(RunRecord record) {
        Map<String, Set<String>> hosts = new TreeMap<>();
        for (TaskEnd task : record.tasks()) {
            task.packages()
                    .forEach((name, version) -> hosts.computeIfAbsent(name + " " + version, key -> new TreeSet<>())
                            .add(task.host()));
        }
        if (!hosts.isEmpty()) screen.banner("PACKAGES");
        hosts.forEach(
                (version, names) -> screen.line(Colour.PLAIN, "%-50s %s".formatted(version, NodeSet.fold(names))));
    }
}
