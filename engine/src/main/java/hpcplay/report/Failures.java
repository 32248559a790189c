package hpcplay.report;

import hpcplay.module.api.Result;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a failed result for reading: the message first, and output as the lines that it was. */
public final class Failures {
    private static final List<String> LEFT_OUT =
            List.of("msg", "changed", "failed", "unreachable", "stdout_lines", "stderr_lines", "start", "end", "delta");

    private Failures() {}

    /** All that failed in a task, each item of its loop under its label. */
    public static String text(TaskReport report) {
        List<String> lines = new ArrayList<>();
        for (Execution execution : report.executions()) {
            if (execution.succeeded()) continue;
            execution
                    .delegate()
                    .filter(other -> !other.equals(report.host()))
                    .ifPresent(other -> lines.add("on " + other + ":"));
            if (!report.items().isEmpty()) lines.add("item " + PythonText.str(execution.label()) + ":");
            lines(execution.result()).forEach(line -> lines.add(report.items().isEmpty() ? line : "  " + line));
        }
        // A loop can fail as a whole, as when it notifies a handler that there is not.
        if (lines.isEmpty() && !report.summary().succeeded())
            lines.addAll(lines(report.summary().result()));
        return withoutName(String.join("\n", lines), report);
    }

    /** The first line of the first message. */
    static String headline(TaskReport report) {
        return Stream.concat(report.items().stream(), Stream.of(report.summary()))
                .filter(execution -> !execution.succeeded())
                .flatMap(execution -> lines(execution.result()).stream())
                .findFirst()
                .map(line -> withoutName(line, report))
                .orElse("it failed");
    }

    /** A connection's message starts with the host's name, which would keep like failures from folding. */
    private static String withoutName(String text, TaskReport report) {
        String name = report.host() + ": ";
        return text.startsWith(name) ? text.substring(name.length()) : text;
    }

    static List<String> lines(Result result) {
        List<String> lines = new ArrayList<>();
        result.get("msg").ifPresent(message -> {
            List<Value> parts = message instanceof Value.Seq list ? list.items() : List.of(message);
            parts.forEach(part -> PythonText.str(part).lines().forEach(lines::add));
        });
        result.value().fields().forEach((name, value) -> {
            String text = PythonText.str(value);
            if (LEFT_OUT.contains(name) || text.isBlank()) return;
            if (text.contains("\n")) {
                lines.add(name + ":");
                text.lines().forEach(line -> lines.add("  " + line));
            } else {
                lines.add(name + ": " + text);
            }
        });
        return lines;
    }
}
