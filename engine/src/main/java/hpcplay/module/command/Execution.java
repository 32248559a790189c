package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Outcome;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code command} and {@code shell} share: whether to run, how, and what to report. */
final class Execution {
    static final Parameter<String> FREE_FORM = Parameter.text(ModuleSpec.FREE_FORM, "The command.");
    static final Parameter<String> CMD = Parameter.text("cmd", "The command, in place of free-form text.");

    private static final Parameter<String> CHDIR = Parameter.text("chdir", "The directory to run in.");
    private static final Parameter<String> CREATES =
            Parameter.text("creates", "Do not run if a path matches this pattern.");
    private static final Parameter<String> REMOVES =
            Parameter.text("removes", "Run only if a path matches this pattern.");
    private static final Parameter<String> STDIN = Parameter.text("stdin", "The command's standard input.");
    private static final Parameter<Boolean> STDIN_ADD_NEWLINE =
            Parameter.bool("stdin_add_newline", "End stdin with a newline.").orElse(true);
    private static final Parameter<Boolean> STRIP_EMPTY_ENDS = Parameter.bool(
                    "strip_empty_ends", "Drop newlines from the end of the output.")
            .orElse(true);

    static final List<Parameter<?>> PARAMETERS =
            List.of(FREE_FORM, CMD, CHDIR, CREATES, REMOVES, STDIN, STDIN_ADD_NEWLINE, STRIP_EMPTY_ENDS);

    private static final String NO_DIRECTORY = "hpcplay: no directory";
    private static final String NO_PROGRAM = "hpcplay: no program";
    /** Playbooks test for this {@code rc}, which is ENOENT, to learn that a program is not installed. */
    private static final int NO_PROGRAM_STATUS = 2;

    private static final int NOT_FOUND_BY_SHELL = 127;
    private static final String ENTER =
            "enter() { cd -- \"$1\" 2>/dev/null || { printf '" + NO_DIRECTORY + "' >&2; exit 1; }; }";
    private static final String RUN = """
            run_program() {
              command -v -- "$1" >/dev/null || [ -e "$1" ] || { printf '%s' >&2; exit 127; }
              exec "$@"
            }""".formatted(NO_PROGRAM);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS").withZone(ZoneId.systemDefault());

    private final Arguments arguments;
    private final Result base;
    private final String program;
    private final List<Shell> words;

    /** The words, of which the program is the first, are what is run. The base result has the field {@code cmd}. */
    Execution(Arguments arguments, Result base, String program, List<Shell> words) {
        this.arguments = arguments;
        this.base = base;
        this.program = program;
        this.words = words;
    }

    static String line(Arguments arguments) {
        return arguments.find(FREE_FORM).orElseGet(() -> arguments.get(CMD));
    }

    Step plan(Host host) {
        Optional<String> creates = pattern(CREATES).filter(pattern -> exists(pattern, host));
        if (creates.isPresent()) return notRun(creates.get() + " exists");
        Optional<String> removes = pattern(REMOVES).filter(pattern -> !exists(pattern, host));
        if (removes.isPresent()) return notRun(removes.get() + " does not exist");
        return new Step.Apply(
                List.of(guarded(command(), host)),
                outcomes -> Step.done(outcomes.get(0) instanceof Outcome.Applied applied ? ran(applied) : predicted()));
    }

    private Optional<String> pattern(Parameter<String> guard) {
        return arguments.find(guard).filter(pattern -> !pattern.isEmpty());
    }

    private Optional<String> directory() {
        return arguments.find(CHDIR).filter(directory -> !directory.isEmpty());
    }

    private boolean exists(String pattern, Host host) {
        GlobMatch glob = glob(pattern, host);
        // A plain path is asked for as a file, so that a dry run's earlier tasks count.
        return glob.pattern().chars().anyMatch(c -> "*?[".indexOf(c) >= 0)
                ? host.observe(glob)
                : host.observe(PathQuery.status(glob.directory().resolve(glob.pattern())))
                        .exists();
    }

    private GlobMatch glob(String pattern, Host host) {
        String expanded = HostPath.expand(pattern, host);
        return new GlobMatch(
                expanded.startsWith("/")
                        ? HostPath.ROOT
                        : HostPath.written(directory().orElse("."), host),
                expanded);
    }

    private Command guarded(Command command, Host host) {
        List<Shell> done = new ArrayList<>();
        pattern(CREATES).ifPresent(pattern -> done.add(glob(pattern, host).script()));
        pattern(REMOVES)
                .ifPresent(pattern ->
                        done.add(Shell.script("! {}", glob(pattern, host).script())));
        return done.stream()
                .reduce((one, other) -> Shell.script("{} || {}", one, other))
                .map(command::doneIf)
                .orElse(command);
    }

    private Command command() {
        Shell run = Shell.of("run_program").args(words).using(RUN);
        Shell script = directory()
                .map(path ->
                        Shell.script("enter {}\n{}", Expansion.of(path), run).using(ENTER))
                .orElse(run);
        String shown = arguments.secrets().isEmpty()
                ? arguments
                        .find(FREE_FORM)
                        .or(() -> arguments.find(CMD))
                        .or(() -> base.get("cmd").map(PythonText::str))
                        .orElseThrow()
                        .strip()
                : Value.Secret.MASK;
        Command command = Command.of(Command.Kind.ARBITRARY, script).described("command", shown);
        String ending = arguments.get(STDIN_ADD_NEWLINE) ? "\n" : "";
        return arguments
                .find(STDIN)
                .filter(input -> !input.isEmpty())
                .map(input -> command.fed(Content.of(input + ending).payload().orElseThrow()))
                .orElse(command);
    }

    private Step notRun(String reason) {
        Result result = withOutput(base.with("rc", 0), "skipped, since " + reason, "");
        return Step.done(result.with("start", null)
                .with("end", null)
                .with("delta", null)
                .with("msg", "not run, since " + reason));
    }

    private Result predicted() {
        Result result = base.with("msg", "a real run would run this command");
        for (String field :
                List.of("rc", "stdout", "stdout_lines", "stderr", "stderr_lines", "start", "end", "delta")) {
            result = result.with(field, Value.UNKNOWN);
        }
        boolean guarded = pattern(CREATES).isPresent() || pattern(REMOVES).isPresent();
        return guarded ? result.changed(true) : result.with("skipped", true);
    }

    private Result ran(Outcome.Applied applied) {
        Reply reply = applied.reply();
        String stderr = reply.stderr();
        if (stderr.equals(NO_DIRECTORY)) {
            return notStarted(
                    Value.NONE, "cannot enter the directory " + directory().orElse(""));
        }
        if (stderr.equals(NO_PROGRAM)) {
            return notStarted(Value.of(NO_PROGRAM_STATUS), "No such file or directory: '" + program + "'");
        }
        Result result = withOutput(base.changed(true).with("rc", reply.status()), reply.stdout(), stderr)
                .with("start", TIME.format(applied.start()))
                .with("end", TIME.format(applied.end()))
                .with("delta", delta(Duration.between(applied.start(), applied.end())))
                .with("msg", reply.succeeded() ? "" : "non-zero return code")
                .failed(!reply.succeeded());
        if (reply.status() == NOT_FOUND_BY_SHELL)
            result = result.directing(new Directive.Missing("a program that it calls"));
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

    private Result withOutput(Result result, String stdout, String stderr) {
        return withStream(withStream(result, "stdout", stdout), "stderr", stderr);
    }

    private Result withStream(Result result, String name, String output) {
        int end = output.length();
        boolean strip = arguments.get(STRIP_EMPTY_ENDS);
        while (strip && end > 0 && "\r\n".indexOf(output.charAt(end - 1)) >= 0) end--;
        String text = output.substring(0, end);
        return result.with(name, text).with(name + "_lines", text.lines().toList());
    }

    private static String delta(Duration time) {
        return "%d:%02d:%02d.%06d"
                .formatted(time.toHours(), time.toMinutesPart(), time.toSecondsPart(), time.toNanosPart() / 1000);
    }
}
