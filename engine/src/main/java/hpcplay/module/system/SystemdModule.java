package hpcplay.module.system;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;

/** Controls a systemd unit. Playbooks know it by two names. */
public final class SystemdModule implements TaskModule {
    private final ModuleSpec spec;

    public SystemdModule(String name) {
        spec = ModuleSpec.of(name, "Controls a systemd unit.").plus(UnitPlan.PARAMETERS);
    }

    @Override
    public ModuleSpec spec() {
        return spec;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        return UnitPlan.plan(arguments, context.host(), Result.ok());
    }
}
