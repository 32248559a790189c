package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;

/** Adds a host to the inventory for the rest of the run. Other arguments become its variables. */
public final class AddHostModule extends ControlModule {
    private static final Parameter<String> NAME = Parameter.text("name", "The host's name, with ':PORT' if needed.")
            .aliases("host", "hostname")
            .required();
    private static final Parameter<List<String>> GROUPS = Parameter.list("groups", "The groups that it joins.")
            .aliases("group", "groupname")
            .orElse(List.of());

    public AddHostModule() {
        super(ModuleSpec.of("add_host", "Adds a host to the inventory of this run.", NAME, GROUPS)
                .takingAnyName());
    }

    @Override
    Result result(Arguments arguments, Context context) {
        String name = arguments.get(NAME);
        Map<String, Value> variables = arguments.named();
        if (name.matches("[^:]+:\\d{1,5}")) {
            variables.put("ansible_port", Value.of(Long.parseLong(name.substring(name.indexOf(':') + 1))));
            name = name.substring(0, name.indexOf(':'));
        }
        return Result.ok().changed(true).directing(new Directive.AddHost(name, arguments.get(GROUPS), variables));
    }
}
