package hpcplay.module.control;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.source.Inputs;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sets variables on the host for the rest of the run. */
public final class SetFactModule extends ControlModule {
    private static final Parameter<Boolean> CACHEABLE =
            Parameter.bool("cacheable", "Also puts them under ansible_facts.").orElse(false);

    public SetFactModule() {
        super(ModuleSpec.of("set_fact", "Sets variables on the host.", CACHEABLE)
                .takingAnyName());
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Map<String, Value> variables = arguments.named();
        for (String name : variables.keySet()) {
            if (!name.matches("[A-Za-z_]\\w*")) {
                throw new HostFailure("'" + name + "' cannot name a variable; use letters, digits and '_'");
            }
        }
        Map<String, Value> shown = new LinkedHashMap<>(variables);
        shown.replaceAll((name, value) -> Inputs.isNamedSecret(name, value) ? Values.secret(value) : value);
        Result result = Result.ok().with("ansible_facts", shown).directing(new Directive.SetVariables(variables));
        return arguments.get(CACHEABLE)
                ? result.directing(new Directive.CacheVariables(List.copyOf(variables.keySet())))
                : result;
    }
}
