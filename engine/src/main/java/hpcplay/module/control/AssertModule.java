package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.template.Templar;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;

/** Fails unless every condition holds. */
public final class AssertModule extends ControlModule {
    private static final Parameter<Value> THAT = Parameter.any("that", "A condition, or a list of them.")
            .required()
            .with(Parameter.Trait.UNEVALUATED)
            .with(Parameter.Trait.EXPRESSION);
    // Only the message that applies is evaluated: the other may use what does not exist in this case.
    private static final Parameter<Value> FAIL_MESSAGE = Parameter.any("fail_msg", "What to say on failure.")
            .aliases("msg")
            .orElse(Value.of("Assertion failed"))
            .with(Parameter.Trait.UNEVALUATED);
    private static final Parameter<Value> SUCCESS_MESSAGE = Parameter.any("success_msg", "What to say on success.")
            .orElse(Value.of("All assertions passed"))
            .with(Parameter.Trait.UNEVALUATED);
    private static final Parameter<Boolean> QUIET =
            Parameter.bool("quiet", "Says nothing on success.").orElse(false);

    public AssertModule() {
        super(ModuleSpec.of("assert", "Fails unless the conditions hold.", THAT, FAIL_MESSAGE, SUCCESS_MESSAGE, QUIET));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Value that = arguments.get(THAT);
        Templar templar = context.templar();
        boolean unknown = false;
        for (Value condition : that instanceof Value.Seq list ? list.items() : List.of(that)) {
            Value holds = templar.condition(condition, context.origin());
            unknown |= holds instanceof Value.Unknown;
            if (holds.equals(Value.FALSE)) {
                return Result.failure(templar.resolve(arguments.get(FAIL_MESSAGE)))
                        .with("assertion", condition instanceof Value.Bool ? condition : PythonText.str(condition))
                        .with("evaluated_to", false);
            }
        }
        if (unknown) return Result.unknown("whether the conditions hold");
        Result passed = Result.ok().with("msg", templar.resolve(arguments.get(SUCCESS_MESSAGE)));
        return arguments.get(QUIET) ? passed : passed.directing(new Directive.Show());
    }
}
