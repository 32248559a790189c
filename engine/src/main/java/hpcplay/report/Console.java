package hpcplay.report;

import hpcplay.module.api.Result;
import hpcplay.run.Event;
import hpcplay.run.Execution;
import hpcplay.run.Execution.Status;
import hpcplay.run.Tally;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.source.Json;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Prints a run as it goes, in the shape that users of Ansible and their scripts know. */
public final class Console implements Display {
    private final Screen out;
    private final Screen err;
    private final int verbosity;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final FoldedDiffs diffs = new FoldedDiffs();
    private final Optional<Plan> plan;
    private boolean started;

    public Console(Screen out, Screen err, int verbosity, boolean dryRun) {
        this.plan = dryRun ? Optional.of(new Plan()) : Optional.empty();
        this.out = out;
        this.err = err;
        this.verbosity = verbosity;
    }

    @Override
    public void accept(Event event) {
        if (!(event instanceof Event.Began || event instanceof Event.Measured)) show(event);
    }

    private synchronized void show(Event event) {
        // A task's diffs wait until all its hosts have reported.
        if (!(event instanceof Event.TaskEnded || event instanceof Event.Retrying || event instanceof Event.Waiting))
            diffs.print(out);
        if (event instanceof Event.PlayStarted play) {
            started = true;
            out.banner("PLAY [" + play.name() + "]");
        } else if (event instanceof Event.NoHostsMatched) {
            out.line(Colour.CYAN, "skipping: no hosts matched");
        } else if (event instanceof Event.TaskStarted task) {
            out.banner(title(task.turn()));
        } else if (event instanceof Event.Retrying retry) {
            out.line(Colour.PLAIN, "retrying: [%s] (%d left)".formatted(retry.host(), retry.attemptsLeft()));
        } else if (event instanceof Event.Waiting waiting) {
            out.line(Colour.PLAIN, Remarks.of(waiting));
        } else if (event instanceof Event.Interrupted) {
            err.line(Colour.MAGENTA, Remarks.INTERRUPTED);
        } else if (event instanceof Event.Notice notice) {
            out.line(Colour.PLAIN, notice.text());
        } else if (event instanceof Event.TaskEnded ended) {
            report(ended.report());
        } else if (event instanceof Event.Included included) {
            out.line(Colour.CYAN, "included: " + included.what() + " for " + NodeSet.fold(included.hosts()));
        } else if (event instanceof Event.Warning warning) {
            if (warnings.add(warning.message())) err.line(Colour.MAGENTA, Remarks.warning(warning.message()));
        } else if (event instanceof Event.RunEnded ended && started) {
            plan.ifPresent(summary -> summary.print(out));
            if (!warnings.isEmpty()) out.banner("WARNINGS");
            warnings.forEach(warning -> out.line(Colour.MAGENTA, "- " + warning));
            recap(ended.tallies(), out);
        }
    }

    private void report(TaskReport report) {
        plan.ifPresent(summary -> summary.add(report));
        diffs.add(report);
        for (Execution execution : report.executions()) {
            String host = execution
                    .delegate()
                    .filter(other -> !other.equals(report.host()))
                    .map(other -> report.host() + " -> " + other)
                    .orElse(report.host());
            String item = report.items().isEmpty() ? "" : " (item=" + PythonText.str(execution.label()) + ")";
            execution(execution, "[" + host + "]", item, report.origin());
            execution.printed().forEach(text -> out.line(Colour.PLAIN, "\n" + text));
        }
        if (report.ignored()) out.line(Colour.CYAN, "...ignoring");
    }

    private void execution(Execution execution, String host, String item, Origin origin) {
        Result result = execution.result();
        String arrow = item.isEmpty() ? "" : " =>" + item;
        switch (execution.status()) {
            case OK -> {
                if (!execution.isInclude()) out.line(Colour.GREEN, "ok: " + host + arrow + details(execution));
            }
            case CHANGED -> out.line(Colour.YELLOW, "changed: " + host + arrow + details(execution));
            case SKIPPED -> out.line(Colour.CYAN, "skipping: " + host + arrow + details(execution));
            case UNKNOWN ->
                out.line(
                        Colour.YELLOW,
                        "%s: %s%s %s: %s"
                                .formatted(
                                        result.changed() ? "may change" : "unknown",
                                        host,
                                        arrow,
                                        "known after apply",
                                        PythonText.str(
                                                result.get(Result.UNKNOWN_FIELD).orElseThrow())));
            case FAILED, UNREACHABLE -> {
                String word = execution.status() == Status.FAILED ? "FAILED!" : "UNREACHABLE!";
                out.line(Colour.RED, "fatal: " + host + item + ": " + word + " (" + origin + ")");
                Failures.lines(result).forEach(line -> out.line(Colour.RED, "  " + line));
            }
        }
    }

    private String details(Execution execution) {
        boolean shown = execution.isShown();
        if (!shown && verbosity == 0) return "";
        Map<String, Value> fields = execution.result().value().fields();
        if (shown) fields.keySet().removeAll(List.of("changed", "failed"));
        Value value = Value.Dict.of(fields);
        return " => " + (shown || verbosity > 1 ? Json.writeReadable(value) : Json.write(value));
    }

    public static String title(Turn turn) {
        return (turn.handler().isPresent() ? "RUNNING HANDLER [" : "TASK [") + turn.title() + "]";
    }

    public static void recap(Map<String, Tally> tallies, Screen out) {
        out.banner("PLAY RECAP");
        tallies.forEach((host, tally) -> out.line(
                colour(tally),
                "%-26s : ok=%-4d changed=%-4d unreachable=%-4d failed=%-4d skipped=%-4d rescued=%-4d ignored=%-4d"
                        .formatted(
                                host,
                                tally.ok(),
                                tally.changed(),
                                tally.unreachable(),
                                tally.failed(),
                                tally.skipped(),
                                tally.rescued(),
                                tally.ignored())));
        out.line(Colour.PLAIN, "");
    }

    static Colour colour(Tally tally) {
        if (tally.hasFailed()) return Colour.RED;
        return tally.changed() > 0 ? Colour.YELLOW : Colour.GREEN;
    }
}
