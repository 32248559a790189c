package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.source.ShellWords;
import hpcplay.source.Vault;
import hpcplay.transport.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a script of the playbook on a host. The script is the command's input, so a stored script holds it too. */
public final class ScriptModule implements TaskModule {
    private static final String LINE = "The script, from files/ or by its path, and its arguments as shell text.";
    private static final Parameter<String> FREE_FORM = Parameter.text(ModuleSpec.FREE_FORM, LINE);
    private static final Parameter<String> CMD = Parameter.text("cmd", LINE);
    private static final Parameter<String> CHDIR =
            Parameter.text("chdir", "The directory to run in; an absolute path.");
    private static final Parameter<String> CREATES = Parameter.text("creates", "Skip the task if this path exists.");
    private static final Parameter<String> REMOVES =
            Parameter.text("removes", "Skip the task unless this path exists.");
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "The interpreter, with any arguments of its own.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "script", "Runs a local script on a host.", FREE_FORM, CMD, CHDIR, CREATES, REMOVES, EXECUTABLE)
            .exactlyOneOf(FREE_FORM, CMD);

    private static final Pattern FIRST_WORD =
            Pattern.compile("(?s)(?:[^\\s'\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++");

    // Hardened hosts mount /tmp with noexec, where no file counts as executable.
    private static final String RUN = """
            # run_script NAME TEXT: saves the input as NAME in a private folder, and runs TEXT with its path as $0.
            run_script() (
              for place in "${TMPDIR:-/tmp}" /var/tmp "${HOME:-/run}"; do
                folder=$(mktemp -d "$place/hpcplay.XXXXXX" 2>/dev/null) || continue
                trap 'rm -rf -- "$folder"' EXIT
                : >"$folder/$1" && chmod 700 "$folder/$1" || exit
                if [ -x "$folder/$1" ]; then
                  cat >"$folder/$1" && /bin/sh -c "$2" "$folder/$1" </dev/null
                  exit
                fi
                rm -rf -- "$folder"
              done
              echo 'no folder lets this account save and run a script; name one as TMPDIR in environment' >&2
              exit 1
            )""";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Optional<HostPath> creates = given(CREATES, arguments).map(path -> HostPath.written(path, host));
        Optional<HostPath> removes = given(REMOVES, arguments).map(path -> HostPath.written(path, host));
        if (creates.filter(path -> exists(path, host)).isPresent()) return skipped(creates.get() + " exists");
        if (removes.filter(path -> !exists(path, host)).isPresent()) return skipped(removes.get() + " does not exist");

        Optional<Shell> done = Stream.concat(
                        creates.map(path -> Shell.script("[ -e {} ]", path)).stream(),
                        removes.map(path -> Shell.script("[ ! -e {} ]", path)).stream())
                .reduce((one, other) -> Shell.script("{} || {}", one, other));
        Command command = command(arguments, context);
        return new Verdict(Result.ok(), "", given(CHDIR, arguments).orElse(""), false)
                .of(done.map(command::doneIf).orElse(command), done.isPresent());
    }

    private static Command command(Arguments arguments, Context context) {
        String line =
                arguments.find(FREE_FORM).orElseGet(() -> arguments.get(CMD)).strip();
        Matcher first = FIRST_WORD.matcher(line);
        if (!first.lookingAt()) throw new HostFailure("give the script's name first, and close any quote in it");
        Path file = context.source(
                "files", ShellWords.split(first.group()).orElseThrow().get(0));
        String text = given(EXECUTABLE, arguments).map(name -> name + " ").orElse("") + "\"$0\""
                + line.substring(first.end());
        Optional<String> directory = given(CHDIR, arguments);
        if (directory.filter(path -> !path.startsWith("/")).isPresent()) {
            throw new HostFailure("'chdir' must be an absolute path, not " + directory.get());
        }
        Shell run =
                Shell.of("run_script", String.valueOf(file.getFileName()), text).using(RUN);
        return Command.of(Command.Kind.ARBITRARY, Execution.within(directory, run))
                .fed(content(file, context).payload().orElseThrow())
                .described("command", Execution.shown(arguments, line));
    }

    private static Content content(Path file, Context context) {
        if (!Files.isRegularFile(file)) throw new HostFailure("the script " + file + " is not a regular file");
        return Vault.isEncrypted(file) ? Content.of(context.documents().vault().decrypt(file)) : Content.of(file);
    }

    private static Optional<String> given(Parameter<String> parameter, Arguments arguments) {
        return arguments.find(parameter).filter(text -> !text.isEmpty());
    }

    private static boolean exists(HostPath path, Host host) {
        return host.observe(PathQuery.status(path)).followed().exists();
    }

    private static Step skipped(String reason) {
        return Step.done(Result.ok().with("skipped", true).with("msg", "not run, since " + reason));
    }
}
