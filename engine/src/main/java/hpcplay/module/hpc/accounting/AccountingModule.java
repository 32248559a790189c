package hpcplay.module.hpc.accounting;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings slurmdbd's cluster, QoS, accounts and users to the declaration. It needs no controller, so that all is there
 * when one starts to enforce it. Only GPU limits may have to wait for the controller: {@code gpu_limits_wait} says so.
 */
public final class AccountingModule implements TaskModule {
    private static final Parameter<Boolean> CONTROLLER_STARTED = Parameter.bool(
                    "controller_started", "The controller runs on the new slurm.conf, so GPU limits can be set.")
            .orElse(false);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_accounting",
                "Keep the declared QoS, accounts and users in Slurm's database.",
                Declaration.VARIABLES,
                ControllerSurvey.SURVEY,
                Sacctmgr.CONFIG,
                ClusterId.DATABASE,
                CONTROLLER_STARTED);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Declaration declared = Declaration.read(arguments);
        ControllerSurvey survey = ControllerSurvey.read(arguments);
        Sacctmgr sacctmgr = new Sacctmgr(arguments.get(Sacctmgr.CONFIG), declared.cluster());
        Ledger.Query query = new Ledger.Query(sacctmgr);
        ClusterId clusterId = new ClusterId(arguments.get(ClusterId.DATABASE), declared.cluster());
        Host host = context.host();
        host.prefetch(survey.clusterId().isPresent() ? List.of(query, clusterId) : List.of(query));

        Ledger found = host.observe(query);
        boolean withGpuLimits = found.countsGpus() || arguments.get(CONTROLLER_STARTED);
        LedgerPlan plan = new LedgerPlan(declared, survey, found, sacctmgr, withGpuLimits);
        List<Command> commands = new ArrayList<>(plan.commands());
        survey.clusterId().flatMap(id -> clusterId.adopting(id, host)).ifPresent(commands::add);
        commands.replaceAll(command -> command.causing(query, plan.outcome()));
        boolean waiting = !withGpuLimits
                && declared.qos().stream().anyMatch(qos -> qos.gpus().isPresent());
        Result result = Result.ok().with("gpu_limits_wait", waiting);
        if (commands.isEmpty()) return Step.done(result);
        return new Step.Apply(commands, outcomes -> {
            requireNone(new LedgerPlan(declared, survey, host.observe(query), sacctmgr, withGpuLimits).commands());
            return Step.done(result.changed(true));
        });
    }

    /** Older releases of sacctmgr exit with 0 when they discard a change. */
    private static void requireNone(List<Command> left) {
        if (left.isEmpty()) return;
        throw new HostFailure("sacctmgr did not keep this change; run it by hand to see why: "
                + left.get(0).script());
    }
}
