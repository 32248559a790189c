package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;

/** Marks a run as one that cannot be rolled back. It belongs before the step that cannot be undone. */
public final class BarrierModule extends ControlModule {
    private static final Parameter<Value> REASON =
            Parameter.any("reason", "Why, and what to do instead.").required();

    public BarrierModule() {
        super(ModuleSpec.of("rollback_barrier", "Marks a step that a rollback must not cross.", REASON));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        return Result.ok()
                .directing(new Directive.Barrier(
                        PythonText.str(arguments.marked(REASON).orElseThrow())));
    }
}
