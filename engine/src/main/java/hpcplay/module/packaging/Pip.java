package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pip that one task means, and the command lines that run it. */
final class Pip {
    static final Parameter<String> EXECUTABLE = Parameter.text("executable", "The pip to run, by name or path.");
    private static final Parameter<String> CHDIR =
            Parameter.text("chdir", "The folder to run in; by default the temporary one.");
    private static final Parameter<String> UMASK = RepositoryParameters.matching(
            "umask", "The umask for what is installed.", "octal digits in quotes, such as \"0022\"", "0*[0-7]{1,3}");
    private static final Parameter<Boolean> BREAK = Parameter.bool(
                    "break_system_packages", "Let pip change a Python that the distribution manages.")
            .orElse(false);
    static final List<Parameter<?>> PARAMETERS = List.of(EXECUTABLE, CHDIR, UMASK, BREAK);

    private static final String PIP_FROM_THE_SYSTEM = "import sys; sys.path[:] = filter(None, sys.path); import runpy;"
            + " runpy.run_module(\"pip\", run_name=\"__main__\", alter_sys=True)";

    private final Arguments arguments;
    private final Context context;
    private final TaskEnvironment environment;
    private final Optional<HostPath> folder;
    private final Optional<Virtualenv> virtualenv;

    Pip(Arguments arguments, Context context) {
        Host host = context.host();
        this.arguments = arguments;
        this.context = context;
        this.environment = new TaskEnvironment(context);
        Optional<HostPath> chdir = given(CHDIR).map(path -> HostPath.written(path, host));
        this.folder = chdir;
        this.virtualenv = given(Virtualenv.FOLDER)
                .map(path -> chdir.map(base -> base.resolve(HostPath.expand(path, host)))
                        .orElseGet(() -> HostPath.written(path, host)))
                .map(Virtualenv::new);
    }

    Optional<Virtualenv> virtualenv() {
        return virtualenv;
    }

    /** Where pip finds a file, unless that is in the temporary folder or at a URL. */
    Optional<HostPath> file(String name) {
        if (name.contains("://")) return Optional.empty();
        return name.startsWith("/") ? Optional.of(HostPath.of(name)) : folder.map(base -> base.resolve(name));
    }

    /** The words that start it. */
    List<String> program() {
        if (virtualenv.isPresent())
            return List.of(virtualenv.get().programs().resolve("pip").toString());
        if (given(EXECUTABLE).isPresent()) return List.of(HostPath.expand(arguments.get(EXECUTABLE), context.host()));
        List<String> module = List.of(python(), "-m", "pip");
        return environment.observe(new PipPackages(module)).isPresent() ? module : List.of("pip3");
    }

    Observation<Optional<Map<String, String>>> packages() {
        return environment.around(new PipPackages(program()));
    }

    /** The command that makes the virtual environment, if that is missing. */
    Optional<Command> preparation() {
        return virtualenv.filter(wanted -> !context.host().observe(wanted)).map(wanted -> {
            List<String> words = Virtualenv.maker(arguments, python(), context.host());
            String lack = "there is no " + words.get(0) + " on this host; install it, or set 'virtualenv_command'"
                    + " to 'python3 -m venv'";
            // Not in the temporary folder, where Python would find a venv.py that anyone has left.
            Shell make = Shell.script(folder.isPresent() ? "{} {}" : "cd / && {} {}", words, wanted.folder());
            return Command.of(Command.Kind.OPEN_ENDED, inPlace(words.get(0), lack, make))
                    .doneIf(wanted.script())
                    .causing(wanted, true)
                    .causing(packages(), Optional.of(Map.of()))
                    .described(wanted.folder().toString(), "new virtual environment");
        });
    }

    String lack() {
        return "cannot run " + program().get(0) + " on this host; install pip (the package python3-pip),"
                + " or name another with 'executable'";
    }

    Command run(Command.Kind kind, List<String> words) {
        List<Shell> lines = new ArrayList<>();
        // A package's build may need programs that an earlier one installed.
        virtualenv.ifPresent(used -> lines.add(Shell.script("PATH={}:$PATH", used.programs())));
        // pip before 23.0.1 refuses the option, and passes over the variable.
        if (arguments.get(BREAK)) lines.add(Shell.of("export", "PIP_BREAK_SYSTEM_PACKAGES=1"));
        // Once it is split into words, the engine would no longer know a secret in the script for one.
        boolean secret = !arguments.secrets().isEmpty() || words.stream().anyMatch(PrivateUrls::hasLogin);
        lines.add(
                secret
                        ? Shell.script(
                                "requirements=''; eval \"$(cat)\"\nprintf '%s\\n' \"$requirements\" | {} \"$@\"",
                                start())
                        : Shell.script("{} {}", start(), words));
        Command command = Command.of(kind, inPlace(program().get(0), lack(), Shell.lines(lines)));
        return secret
                ? command.fed(Content.of(PipCall.hiding(words).settings().text())
                        .payload()
                        .orElseThrow())
                : command;
    }

    /** With {@code -m pip}, Python would run a pip.py that anyone has left in the temporary folder. */
    private List<String> start() {
        List<String> program = program();
        return program.size() == 1 || folder.isPresent() ? program : List.of(program.get(0), "-c", PIP_FROM_THE_SYSTEM);
    }

    private Shell inPlace(String program, String lack, Shell command) {
        List<Shell> lines = new ArrayList<>();
        lines.add(folder.map(path -> Shell.script("cd {} || exit", path))
                .orElse(Shell.script("cd \"${TMPDIR:-/tmp}\" || exit")));
        arguments.find(UMASK).ifPresent(mask -> lines.add(Shell.of("umask", mask)));
        lines.add(Shell.script("command -v {} >/dev/null || { echo {} >&2; exit 127; }", program, lack));
        lines.add(command);
        return Shell.lines(lines);
    }

    /** Ansible would run in this Python, so inventories use the variable to say whose pip is meant. */
    private String python() {
        Value named = context.templar().evaluate("ansible_python_interpreter | default('auto')", context.origin());
        String python = PythonText.str(Values.reveal(named)).replaceFirst("^/usr/bin/env +", "");
        return python.startsWith("auto") ? "python3" : python;
    }

    private Optional<String> given(Parameter<String> parameter) {
        return arguments.find(parameter).filter(text -> !text.isEmpty());
    }
}
