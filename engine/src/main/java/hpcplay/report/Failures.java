package hpcplay.report;

import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Lays out a failed result for reading: the message first, and output as the lines that it was. */
final class Failures {
    private static final List<String> LEFT_OUT =
            List.of("msg", "changed", "failed", "unreachable", "stdout_lines", "stderr_lines", "start", "end", "delta");

    private Failures() {}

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
