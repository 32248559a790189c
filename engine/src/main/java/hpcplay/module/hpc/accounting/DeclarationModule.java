package hpcplay.module.hpc.accounting;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;

/** Refuses declared accounts and QoS that contradict each other or the inventory. It needs no host. */
public final class DeclarationModule implements TaskModule {
    private static final Parameter<Boolean> ACCOUNTING = Parameter.bool(
                    "accounting", "Whether the cluster has an accounting host.")
            .required();
    private static final Parameter<Value> PARTITIONS = Parameter.any("partitions", "slurm_partitions.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_accounting_check",
                "Check the declared QoS, accounts and users.",
                Declaration.VARIABLES,
                ACCOUNTING,
                PARTITIONS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Result result = Result.ok();
        if (arguments.get(ACCOUNTING)) {
            for (String warning : StuckJobs.warnings(
                    Declaration.read(arguments), arguments.find(PARTITIONS).orElse(Value.NONE)))
                result = result.directing(new Directive.Warn(warning));
        } else {
            Declaration.firstUse(arguments).ifPresent(use -> {
                throw new HostFailure(
                        use + " needs accounting; put a host in the group 'accounting', or take that out");
            });
        }
        return Step.done(result);
    }
}
