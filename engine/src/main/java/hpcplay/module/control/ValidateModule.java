package hpcplay.module.control;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.template.Templar;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;

/** Checks variables and arguments against a specification. A role that has one starts with this. */
public final class ValidateModule extends ControlModule {
    // Descriptions often quote templates, so only the parts that a check needs are evaluated.
    private static final Parameter<Value> SPEC =
            Parameter.any("argument_spec", "The options, by name.").required().with(Parameter.Trait.UNEVALUATED);
    private static final Parameter<Value> PROVIDED = Parameter.any(
                    "provided_arguments", "Arguments to check, which beat variables of the same names.")
            .with(Parameter.Trait.MAY_BE_UNKNOWN);
    private static final Parameter<Value> CONTEXT =
            Parameter.any("validate_args_context", "Repeated in the result.").orElse(Value.Dict.EMPTY);

    public ValidateModule() {
        super(ModuleSpec.of(
                "validate_argument_spec", "Checks variables against a specification.", SPEC, PROVIDED, CONTEXT));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Templar templar = context.templar();
        Value provided = arguments.marked(PROVIDED).orElse(Value.Dict.EMPTY);
        if (provided instanceof Value.Unknown) return Result.unknown("the arguments to check");
        OptionCheck check = new OptionCheck(templar);
        Map<String, Value> options = check.mapping(arguments.get(SPEC), "'argument_spec'");
        Map<String, Value> given = OptionType.fields(provided)
                .orElseThrow(() -> new HostFailure("'provided_arguments' must be a mapping"));
        for (String name : options.keySet()) {
            if (given.containsKey(name) || !name.matches("[A-Za-z_]\\w*")) continue;
            if (templar.view().entries().containsKey(Value.of(name)))
                given.put(name, templar.evaluate(name, context.origin()));
        }
        List<String> errors = check.errors(options, given);
        Result result = errors.isEmpty()
                ? Result.ok().with("msg", "The arg spec validation passed")
                : Result.failure("Validation of arguments failed:\n" + String.join("\n", errors))
                        .with("argument_errors", errors);
        return result.with(CONTEXT.name(), arguments.get(CONTEXT));
    }
}
