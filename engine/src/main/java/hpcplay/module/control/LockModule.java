package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;

/** Keeps other runs out until this one ends. */
public final class LockModule extends ControlModule {
    private static final Parameter<String> PATH = Parameter.text(
                    "path", "The lock's file on the host, in a folder that only this account can write to.")
            .required();

    public LockModule() {
        super(ModuleSpec.of(
                "run_lock", "Holds a lock on a host until the run ends, or fails if another run has it.", PATH));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Context.Lock lock = context.lock(arguments.get(PATH));
        if (lock.otherHolder().isEmpty()) return Result.ok();
        String problem = "another run is at work here: " + lock.otherHolder().get() + " holds " + arguments.get(PATH);
        return lock.dryRun()
                ? Result.ok().directing(new Directive.Warn(problem + ", so this plan may be out of date"))
                : Result.failure(problem + ". Run again when it has ended.");
    }
}
