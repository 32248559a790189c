package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.template.TemplateException;
import hpcplay.value.Value;
import hpcplay.value.Values;

/** Prints a message or a variable. */
public final class DebugModule extends ControlModule {
    private static final Parameter<Value> MESSAGE =
            Parameter.any("msg", "What to print.").with(Parameter.Trait.MAY_BE_UNKNOWN);
    private static final Parameter<Value> VARIABLE = Parameter.any("var", "An expression to print, without braces.")
            .with(Parameter.Trait.UNEVALUATED)
            .with(Parameter.Trait.EXPRESSION);
    private static final Parameter<Long> VERBOSITY =
            Parameter.integer("verbosity", "How many -v it takes to print.").orElse(0L);

    public DebugModule() {
        super(ModuleSpec.of("debug", "Prints a message or a variable.", MESSAGE, VARIABLE, VERBOSITY)
                .atMostOneOf(MESSAGE, VARIABLE));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        long verbosity = Values.asLong(context.templar().evaluate("ansible_verbosity", context.origin()))
                .orElse(0L);
        if (verbosity < arguments.get(VERBOSITY)) return Result.ok().with("skipped", true);
        Result shown = Result.ok().directing(new Directive.Show());
        return arguments
                .find(VARIABLE)
                .map(written -> withVariable(shown, written, context))
                .orElseGet(() -> shown.with("msg", arguments.marked(MESSAGE).orElse(Value.of("Hello world!"))));
    }

    private static Result withVariable(Result result, Value written, Context context) {
        Value name = context.templar().resolve(written);
        if (!(name instanceof Value.Text expression)) return result.with("msg", name);
        // A name that was computed may come from a host, so it may pick a variable and do no more.
        if (written instanceof Value.Template
                && !expression.value().matches("\\w+(\\.\\w+|\\[['\"]?[\\w.-]+['\"]?\\])*+")) {
            return result.with("msg", name);
        }
        try {
            return result.with(expression.value(), context.templar().evaluate(expression.value(), context.origin()));
        } catch (TemplateException e) {
            if (!e.undefined()) throw e;
            return result.with(expression.value(), "(undefined: " + e.problem() + ")");
        }
    }
}
