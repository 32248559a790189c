package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.Value;

/** Fails, usually under a condition. */
public final class FailModule extends ControlModule {
    private static final Parameter<Value> MESSAGE =
            Parameter.any("msg", "What to say.").with(Parameter.Trait.MAY_BE_UNKNOWN);

    public FailModule() {
        super(ModuleSpec.of("fail", "Fails with a message.", MESSAGE));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        return Result.failure(arguments.marked(MESSAGE).orElse(Value.of("Failed as requested from task")));
    }
}
