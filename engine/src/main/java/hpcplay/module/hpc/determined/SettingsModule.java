package hpcplay.module.hpc.determined;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;

/** Refuses wrong settings of the check, whose probes would turn them into warnings, and returns the right ones. */
public final class SettingsModule implements TaskModule {
    private static final Parameter<Value> VARIABLES =
            Parameter.any("variables", "The site's variables, by name.").required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("determined_settings", "Read the settings of Determined's check.", VARIABLES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Settings.read(arguments.get(VARIABLES));
        return Step.done(Result.ok().with("settings", arguments.get(VARIABLES)));
    }
}
