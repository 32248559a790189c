package hpcplay.module.hpc;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;

/** Returns {@code running}: whether this worker has processes of Slurm jobs. */
public final class JobsModule implements TaskModule {
    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("slurm_jobs", "Tell whether Slurm jobs run on this machine.");
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        return Step.done(Result.ok()
                .with("running", context.host().observe(new WorkerActivity()).jobSteps()));
    }
}
