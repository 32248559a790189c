package hpcplay.module.hpc.determined;

import hpcplay.module.hpc.Report;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The answers of one probe of one host, by heading.
 *
 * @param absence why there is none under a heading
 */
record Answers(Report report, String absence) {
    private static final String STATUS = "exit status ";
    private static final int NOT_TRIED = 125;

    static Answers parse(String output) {
        return new Answers(Report.parse(output), "an earlier probe failed");
    }

    static Answers none(String reason) {
        return new Answers(Report.parse(""), reason);
    }

    /** Reads what the task of a probe registered, however it ended. */
    static Answers registered(Value result, String ifSkipped) {
        if (!(result instanceof Value.Dict fields)) return none("the host is not in this run");
        Optional<Value> output = fields.get("output");
        if (output.isPresent()) return parse(PythonText.str(output.get()));
        if (fields.get("unreachable").isPresent()) return none("the host is unreachable");
        return none(fields.get("msg")
                .filter(message -> fields.get("skipped").isEmpty())
                .flatMap(message -> PythonText.str(message).lines().findFirst())
                .orElse(ifSkipped));
    }

    boolean isEmpty() {
        return report.sections().isEmpty();
    }

    boolean has(String heading) {
        return report.sections().containsKey(heading);
    }

    Answer get(String heading) {
        if (!has(heading)) return Answer.none(absence);
        List<String> lines = report.lines(heading);
        String last = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
        if (!last.matches(STATUS + "\\d{1,3}")) return Answer.none("no answer in time");
        String text = String.join("\n", lines.subList(0, lines.size() - 1));
        int status = Integer.parseInt(last.substring(STATUS.length()));
        return status == NOT_TRIED ? Answer.none(text) : new Answer(text, OptionalInt.of(status));
    }

    /** The text of a command that succeeded. */
    Optional<String> text(String heading) {
        return Optional.of(get(heading)).filter(Answer::ok).map(Answer::text);
    }
}
