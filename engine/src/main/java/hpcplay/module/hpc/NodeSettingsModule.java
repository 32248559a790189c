package hpcplay.module.hpc;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.gres.GresSurvey;
import java.util.stream.Stream;

/**
 * Refuses wrong settings of one worker, and asks the host nothing. The survey would refuse them too, but a failed
 * survey stops only its own host.
 */
public final class NodeSettingsModule implements TaskModule {
    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_node_settings",
                "Check a worker's generic resources and features.",
                Stream.concat(GresSurvey.PARAMETERS.stream(), Stream.of(SurveyModule.FEATURES))
                        .toArray(Parameter<?>[]::new));
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        GresSurvey.check(arguments);
        return Step.done(Result.ok());
    }
}
