package hpcplay.report;

import hpcplay.module.api.Result;
import hpcplay.run.Event;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Prints one task as {@code clush -b} does: each answer once, under the hosts that gave it, and errors apart. */
public final class Gathered implements Display {
    private static final String RULE = "-".repeat(15);

    private record Answer(String verdict, Colour colour, String text) {}

    private final Screen out;
    private final Screen err;
    private final boolean dryRun;
    private final Folded<Answer> answers = new Folded<>();
    private final FoldedDiffs diffs = new FoldedDiffs();
    private final Folded<String> errors = new Folded<>();
    private final Folded<String> failures = new Folded<>();
    private final Set<String> warnings = new HashSet<>();

    public Gathered(Screen out, Screen err, boolean dryRun) {
        this.dryRun = dryRun;
        this.out = out;
        this.err = err;
    }

    @Override
    public synchronized void accept(Event event) {
        if (event instanceof Event.TaskEnded ended) {
            add(ended.report());
        } else if (event instanceof Event.Waiting waiting) {
            err.line(Colour.PLAIN, Remarks.of(waiting));
        } else if (event instanceof Event.Notice notice) {
            err.line(Colour.PLAIN, notice.text());
        } else if (event instanceof Event.Warning warning) {
            if (warnings.add(warning.message())) err.line(Colour.MAGENTA, Remarks.warning(warning.message()));
        } else if (event instanceof Event.Interrupted) {
            err.line(Colour.MAGENTA, Remarks.INTERRUPTED);
        } else if (event instanceof Event.RunEnded) {
            print();
        }
    }

    private void add(TaskReport report) {
        String host = report.host();
        Execution execution = report.summary();
        Result result = execution.result();
        Verdict verdict = Verdict.of(report);
        boolean ranCommand = verdict != Verdict.SKIPPED
                && Stream.of("rc", "stdout", "cmd")
                        .allMatch(field -> result.get(field)
                                .filter(value -> !Values.containsUnknown(value))
                                .isPresent());
        if (ranCommand) {
            addCommand(host, result, verdict);
            return;
        }
        diffs.add(report);
        if (verdict.isFatal()) {
            failures.add(host, verdict.word() + ": " + Failures.text(report));
        } else {
            String text = String.join(
                    "\n", execution.printed().isEmpty() ? List.of(Results.text(execution)) : execution.printed());
            String word = dryRun && verdict == Verdict.CHANGED ? "would change" : verdict.word();
            answers.add(host, new Answer(" " + word, verdict.colour(), text));
        }
    }

    private void addCommand(String host, Result result, Verdict verdict) {
        String output = field(result, "stdout");
        if (!output.isEmpty()) answers.add(host, new Answer("", Colour.CYAN, output));
        if (!field(result, "stderr").isEmpty()) errors.add(host, field(result, "stderr"));
        String status = field(result, "rc");
        if (verdict.isFatal()) failures.add(host, status.equals("0") ? field(result, "msg") : "exited with " + status);
    }

    private static String field(Result result, String name) {
        return result.get(name).map(PythonText::str).orElse("");
    }

    private void print() {
        answers.forEach((answer, hosts) -> {
            String count = hosts.size() > 1 ? " (" + hosts.size() + ")" : "";
            Stream.of(RULE, NodeSet.fold(hosts) + count + answer.verdict(), RULE)
                    .forEach(line -> out.line(answer.colour(), line));
            if (!answer.text().isEmpty()) out.line(Colour.PLAIN, answer.text());
        });
        diffs.print(out);
        errors.forEach((text, hosts) -> printError(Colour.PLAIN, text, hosts));
        failures.forEach((text, hosts) -> printError(Colour.RED, text, hosts));
    }

    private void printError(Colour colour, String text, Set<String> hosts) {
        String names = NodeSet.fold(hosts);
        text.lines().forEach(line -> err.line(colour, names + ": " + line));
    }
}
