package hpcplay.module.hpc;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;

/** Returns {@code running}: whether this worker has processes of Slurm jobs. */
public final class JobsModule implements TaskModule {
    /** Under cgroup v2 one slurmstepd always runs; only those of jobs have a bracket in their title. */
    public static final Shell FIND_STEPS = Shell.script("grep -las '^slurmstepd: \\[' /proc/[0-9]*/cmdline");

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
