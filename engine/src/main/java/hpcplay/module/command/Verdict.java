package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.Outcome;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.value.Value;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;

/**
 * Turns the way that a command ended into its task's result.
 *
 * @param base has the fields that a success reports besides the output, such as {@code cmd}
 * @param strip whether newlines are dropped from the end of the output
 */
record Verdict(Result base, String program, String directory, boolean strip) {
    static final String NO_DIRECTORY = "hpcplay: no directory";
    static final String NO_PROGRAM = "hpcplay: no program";
    /** Playbooks test for this {@code rc}, which is ENOENT, to learn that a program is not installed. */
    private static final int NO_PROGRAM_STATUS = 2;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS");

    /** Runs the command. It is guarded if it has {@code creates} or {@code removes}. */
    Step of(Command command, boolean guarded) {
        return new Step.Apply(
                List.of(command),
                outcomes -> Step.done(
                        outcomes.get(0) instanceof Outcome.Applied applied ? ran(applied) : predicted(guarded)));
    }

    Result predicted(boolean guarded) {
        Result result = base.with("msg", "a real run would run this command");
        for (String field :
                List.of("rc", "stdout", "stdout_lines", "stderr", "stderr_lines", "start", "end", "delta")) {
            result = result.with(field, Value.UNKNOWN);
        }
        return guarded ? result.changed(true) : result.with("skipped", true);
    }

    Result ran(Outcome.Applied applied) {
        Reply reply = applied.reply();
        String stderr = reply.stderr();
        if (stderr.equals(NO_DIRECTORY)) {
            return notStarted(Value.NONE, "cannot enter the directory " + directory);
        }
        if (stderr.equals(NO_PROGRAM)) {
            return notStarted(Value.of(NO_PROGRAM_STATUS), "No such file or directory: '" + program + "'");
        }
        Result result = withOutput(base.changed(true).with("rc", reply.status()), reply.stdout(), stderr)
                .with("start", TIME.format(applied.start().atZone(ZoneId.systemDefault())))
                .with("end", TIME.format(applied.end().atZone(ZoneId.systemDefault())))
                .with("delta", delta(Duration.between(applied.start(), applied.end())))
                .failed(!reply.succeeded());
        if (!reply.succeeded()) result = result.with("msg", "non-zero return code");
        if (reply.lacksProgram()) result = result.directing(new Directive.Missing("a program that it calls"));
        return reply.cut()
                ? result.with("output_cut", true)
                        .directing(
                                new Directive.Warn("the command's output was too long and is cut; send it to a file"))
                : result;
    }

    private Result notStarted(Value status, String message) {
        return withOutput(base.with("rc", status), "", "")
                .failed(true)
                .with("msg", message)
                .directing(new Directive.Missing(message));
    }

    Result withOutput(Result result, String stdout, String stderr) {
        return withStream(withStream(result, "stdout", stdout), "stderr", stderr);
    }

    private Result withStream(Result result, String name, String output) {
        int end = output.length();
        while (strip && end > 0 && "\r\n".indexOf(output.charAt(end - 1)) >= 0) end--;
        String text = output.substring(0, end);
        return result.with(name, text).with(name + "_lines", text.lines().toList());
    }

    private static String delta(Duration time) {
        return "%d:%02d:%02d.%06d"
                .formatted(time.toHours(), time.toMinutesPart(), time.toSecondsPart(), time.toNanosPart() / 1000);
    }
}
