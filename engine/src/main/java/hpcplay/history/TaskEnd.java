package hpcplay.history;

import static java.util.stream.Collectors.joining;

import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.report.Failures;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.value.PythonText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a task that changed something, failed, or has more to tell ended on one host.
 *
 * @param failure a failed task's whole result, laid out for reading
 * @param unknown for each part of it that a dry run could not plan: the host, and what was not known
 * @param packages the versions of the packages that it is about
 */
public record TaskEnd(
        Turn turn,
        String host,
        Execution.Status status,
        String message,
        String failure,
        TaskReport.Policy policy,
        List<String> notified,
        List<Unplanned> unknown,
        Map<String, String> packages) {

    private static final int LONGEST_FAILURE = 64_000;

    public record Unplanned(String host, String what) {}

    static TaskEnd of(TaskReport report) {
        List<Unplanned> unknown = new ArrayList<>();
        Map<String, String> packages = new TreeMap<>();
        for (Execution execution : report.executions()) {
            Result result = execution.result();
            // A command whose verdict alone is unknown has its step.
            if (result.changed() && execution.differences().isEmpty()) {
                result.get(Result.UNKNOWN_FIELD)
                        .ifPresent(what -> unknown.add(
                                new Unplanned(execution.delegate().orElse(report.host()), PythonText.str(what))));
            }
            for (Directive directive : result.directives()) {
                if (directive instanceof Directive.Packages found) packages.putAll(found.versions());
            }
        }
        String message = report.executions().stream()
                .filter(execution -> !execution.succeeded())
                .flatMap(execution -> execution.result().get("msg").stream())
                .map(PythonText::str)
                .collect(joining("\n"));
        return new TaskEnd(
                report.turn(),
                report.host(),
                report.summary().status(),
                message,
                shortened(Failures.text(report)),
                report.policy(),
                report.handlers(),
                unknown,
                packages);
    }

    /** The message stands at the start, and a command says why it failed at the end. */
    private static String shortened(String text) {
        if (text.length() <= LONGEST_FAILURE) return text;
        return text.substring(0, LONGEST_FAILURE / 2)
                + "\n(" + (text.length() - LONGEST_FAILURE) + " characters are left out)\n"
                + text.substring(text.length() - LONGEST_FAILURE / 2);
    }

    public boolean failed() {
        return status == Execution.Status.FAILED || status == Execution.Status.UNREACHABLE;
    }

    boolean isNews() {
        return (status != Execution.Status.OK && status != Execution.Status.SKIPPED) || !packages.isEmpty();
    }
}
