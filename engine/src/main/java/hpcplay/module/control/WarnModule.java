package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;

/** Tells the operator something that must not scroll past: warnings are repeated before the recap. */
public final class WarnModule extends ControlModule {
    private static final Parameter<Value> MESSAGE =
            Parameter.any("msg", "What to say.").required().with(Parameter.Trait.MAY_BE_UNKNOWN);

    public WarnModule() {
        super(ModuleSpec.of("warn", "Prints a warning, and repeats it before the recap.", MESSAGE));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        return Result.ok()
                .directing(new Directive.Warn(
                        PythonText.str(arguments.marked(MESSAGE).orElseThrow())));
    }
}
