package hpcplay.module.command;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.source.ShellWords;
import hpcplay.transport.Shell;
import java.util.List;

/** Runs a program without a shell. */
public final class CommandModule implements TaskModule {
    private static final Parameter<List<String>> ARGV = Parameter.list("argv", "The command as a list of words.");
    private static final Parameter<Boolean> EXPAND = Parameter.bool(
                    "expand_argument_vars", "Fill in ~ and $NAME in each word.")
            .orElse(true);
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "Has no effect but a warning; it is for the shell module.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "command", "Runs a program without a shell.", ARGV, EXPAND, EXECUTABLE)
            .plus(Execution.PARAMETERS)
            .exactlyOneOf(Execution.FREE_FORM, Execution.CMD, ARGV);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean detaches() {
        return true;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<String> words = arguments
                .find(ARGV)
                .orElseGet(() -> ShellWords.split(Execution.line(arguments))
                        .orElseThrow(() -> new HostFailure("the command leaves a quote or backslash open")));
        if (words.isEmpty()) throw new HostFailure("no command given");
        Result base = Result.ok().with("cmd", words);
        if (arguments.find(EXECUTABLE).isPresent()) {
            base = base.directing(
                    new Directive.Warn("command runs no shell, so 'executable' has no effect; use shell"));
        }
        List<Shell> rendered = words.stream()
                .map(word -> arguments.get(EXPAND) ? Expansion.of(word) : Shell.script("{}", word))
                .toList();
        return new Execution(arguments, base, words.get(0), rendered).plan(context);
    }
}
