package hpcplay.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcplay.run.Execution;
import hpcplay.source.Json;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;

/** Lays out a result that is no failure, so that hosts with the same answer give the same text. */
final class Results {
    /** What is told otherwise, or differs between hosts however alike they are. */
    private static final List<String> LEFT_OUT =
            List.of("changed", "failed", "skipped", "stdout_lines", "stderr_lines", "start", "end", "delta");

    private Results() {}

    /** A message that stands alone is given as it is. */
    static String text(Execution execution) {
        Map<String, Value> fields = execution.result().value().fields();
        // 'debug' can be asked for a variable of any name.
        fields.keySet().removeAll(execution.isShown() ? List.of("changed", "failed") : LEFT_OUT);
        if (!execution.isShown()) fields.values().removeIf(Value.Unknown.class::isInstance);
        if (fields.isEmpty()) return "";
        if (fields.size() == 1 && fields.containsKey("msg")) return text(requireNonNull(fields.get("msg")));
        return fields.entrySet().stream()
                .map(field -> field.getKey() + ": " + text(field.getValue()))
                .collect(joining("\n"));
    }

    private static String text(Value value) {
        return value instanceof Value.Text text ? text.value() : Json.writeReadable(value);
    }
}
