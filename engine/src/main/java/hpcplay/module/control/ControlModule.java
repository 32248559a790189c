package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;

/** A module that acts on the run, and never on a host. */
abstract class ControlModule implements TaskModule {
    private final ModuleSpec spec;

    ControlModule(ModuleSpec spec) {
        this.spec = spec;
    }

    abstract Result result(Arguments arguments, Context context);

    @Override
    public final ModuleSpec spec() {
        return spec;
    }

    @Override
    public final boolean changesHosts() {
        return false;
    }

    @Override
    public final Step plan(Arguments arguments, Context context) {
        return Step.done(result(arguments, context));
    }
}
