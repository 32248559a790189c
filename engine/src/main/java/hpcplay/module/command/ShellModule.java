package hpcplay.module.command;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.stream.Stream;

/** Runs text through a shell. */
public final class ShellModule implements TaskModule {
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "The shell.").orElse("/bin/sh");
    private static final ModuleSpec SPEC = ModuleSpec.of("shell", "Runs text through a shell.", EXECUTABLE)
            .plus(Execution.PARAMETERS)
            .exactlyOneOf(Execution.FREE_FORM, Execution.CMD);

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
        String text = Execution.line(arguments);
        if (text.isBlank()) throw new HostFailure("no command given");
        String shell = arguments.get(EXECUTABLE);
        List<Shell> words = Stream.of(shell, "-c", text)
                .map(word -> Shell.script("{}", word))
                .toList();
        return new Execution(arguments, Result.ok().with("cmd", text), shell, words).plan(context);
    }
}
