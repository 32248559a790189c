package hpcplay.module.system;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Map;

/** Controls a service. That is always through systemd. */
public final class ServiceModule implements TaskModule {
    private static final String UNUSED = "For other service managers; it has no effect but a warning.";
    private static final List<Parameter<?>> FOR_OTHER_MANAGERS = List.of(
            Parameter.text("arguments", UNUSED).aliases("args"),
            Parameter.text("pattern", UNUSED),
            Parameter.text("runlevel", UNUSED),
            Parameter.text("sleep", UNUSED));
    private static final Parameter<Boolean> USE = Parameter.choice(
            "use",
            Map.of("auto", true, "service", true, "systemd", true, "systemd_service", true),
            "The service manager.");
    private static final ModuleSpec SPEC = ModuleSpec.of("service", "Controls a service.", USE)
            .plus(UnitPlan.PARAMETERS)
            .plus(FOR_OTHER_MANAGERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Result base = Result.ok();
        for (Parameter<?> parameter : FOR_OTHER_MANAGERS) {
            if (arguments.marked(parameter).isEmpty()) continue;
            base = base.directing(new Directive.Warn("'" + parameter.name() + "' has no effect with systemd"));
        }
        return UnitPlan.plan(arguments, context.host(), base);
    }
}
