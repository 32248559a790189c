package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;

/** Steers the run: flushes handlers, ends a play, and the like. */
public final class MetaModule extends ControlModule {
    private static final Parameter<Directive.Meta> ACTION = Parameter.choice(
                    ModuleSpec.FREE_FORM, Directive.Meta.class, "What to do.")
            .required();

    public MetaModule() {
        super(ModuleSpec.of("meta", "Steers the run itself.", ACTION));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        return Result.ok().directing(arguments.get(ACTION));
    }
}
