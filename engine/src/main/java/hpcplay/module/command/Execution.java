package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Job;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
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

    private static final String ENTER =
            "enter() { cd -- \"$1\" 2>/dev/null || { printf '" + Verdict.NO_DIRECTORY + "' >&2; exit 1; }; }";
    private static final String RUN = """
            run_program() {
              command -v -- "$1" >/dev/null || [ -e "$1" ] || { printf '%s' >&2; exit 127; }
              exec "$@"
            }""".formatted(Verdict.NO_PROGRAM);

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

    /** The command as a diff shows it. */
    static String shown(Arguments arguments, String line) {
        return arguments.secrets().isEmpty() ? line.strip() : Value.Secret.MASK;
    }

    static Shell within(Optional<String> directory, Shell run) {
        return directory
                .map(path ->
                        Shell.script("enter {}\n{}", Expansion.of(path), run).using(ENTER))
                .orElse(run);
    }

    Step plan(Context context) {
        Host host = context.host();
        Optional<String> creates = pattern(CREATES).filter(pattern -> exists(pattern, host));
        if (creates.isPresent()) return notRun(creates.get() + " exists");
        Optional<String> removes = pattern(REMOVES).filter(pattern -> !exists(pattern, host));
        if (removes.isPresent()) return notRun(removes.get() + " does not exist");
        Optional<Job> job = context.job();
        if (job.isPresent()) return detach(job.get(), JobFolder.of(job.get().id(), context), host);
        return verdict().of(guarded(command(), host), isGuarded());
    }

    private Step detach(Job job, JobFolder folder, Host host) {
        return new Step.Apply(List.of(guarded(folder.start(command(), job, verdict()), host)), outcomes -> {
            if (outcomes.get(0) instanceof Outcome.Applied applied
                    && !applied.reply().succeeded()) {
                throw new HostFailure("cannot start the job: " + applied.reply().complaint());
            }
            Result started = outcomes.get(0) instanceof Outcome.Applied
                    ? Result.ok().changed(true)
                    : verdict().predicted(isGuarded());
            return Step.done(Job.about(job.id(), false, started)
                    .with("results_file", folder.path().toString()));
        });
    }

    private Verdict verdict() {
        return new Verdict(base.with("msg", ""), program, directory().orElse(""), arguments.get(STRIP_EMPTY_ENDS));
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
        String line = arguments
                .find(FREE_FORM)
                .or(() -> arguments.find(CMD))
                .or(() -> base.get("cmd").map(PythonText::str))
                .orElseThrow();
        Command command = Command.of(Command.Kind.ARBITRARY, within(directory(), run))
                .described("command", shown(arguments, line));
        String ending = arguments.get(STDIN_ADD_NEWLINE) ? "\n" : "";
        return arguments
                .find(STDIN)
                .filter(input -> !input.isEmpty())
                .map(input -> command.fed(Content.of(input + ending).payload().orElseThrow()))
                .orElse(command);
    }

    private Step notRun(String reason) {
        Result result = verdict().withOutput(base.with("rc", 0), "skipped, since " + reason, "");
        return Step.done(result.with("start", null)
                .with("end", null)
                .with("delta", null)
                .with("msg", "not run, since " + reason));
    }

    private boolean isGuarded() {
        return pattern(CREATES).isPresent() || pattern(REMOVES).isPresent();
    }
}
