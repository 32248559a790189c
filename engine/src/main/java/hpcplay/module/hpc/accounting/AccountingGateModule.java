package hpcplay.module.hpc.accounting;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** Fails if the run would shut out people who have jobs, or take a cluster's records from another controller. */
public final class AccountingGateModule implements TaskModule {
    private static final Parameter<List<String>> CONTROLLERS =
            Parameter.list("controllers", "The addresses of the heads.").required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_accounting_gate",
                "Refuse accounting that would harm jobs or records.",
                Declaration.VARIABLES,
                ControllerSurvey.SURVEY,
                ControllerSurvey.ENFORCE,
                Sacctmgr.CONFIG,
                ClusterId.DATABASE,
                CONTROLLERS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Declaration declared = Declaration.read(arguments);
        ControllerSurvey survey = ControllerSurvey.read(arguments);
        Host host = context.host();
        survey.clusterId().ifPresent(id -> refuseTakeover(id, declared.cluster(), arguments, host));
        if (!survey.jobs().isEmpty() && ControllerSurvey.enforces(arguments.get(ControllerSurvey.ENFORCE))) {
            Sacctmgr sacctmgr = new Sacctmgr(arguments.get(Sacctmgr.CONFIG), declared.cluster());
            Ledger before = ifRunning(new Ledger.Query(sacctmgr), host).orElse(Ledger.NEW);
            refuseShuttingOut(survey, before, new LedgerPlan(declared, survey, before, sacctmgr, false).outcome());
        }
        return Step.done(Result.ok());
    }

    private static void refuseTakeover(long id, String cluster, Arguments arguments, Host host) {
        ifRunning(new ClusterId(arguments.get(ClusterId.DATABASE), cluster), host)
                .flatMap(stored -> stored)
                .filter(stored -> stored.id() != id)
                .map(ClusterId.Stored::controller)
                .filter(address -> !address.matches("|127\\..*")
                        && !arguments.get(CONTROLLERS).contains(address))
                .ifPresent(address -> {
                    throw new HostFailure(("the accounting database has another cluster named '%s', whose controller is"
                                    + " at %s; stop that controller if this one replaces it, or use another accounting host")
                            .formatted(cluster, address));
                });
    }

    private static void refuseShuttingOut(ControllerSurvey survey, Ledger before, Ledger after) {
        List<String> people = survey.jobs().stream()
                // A job that is shut out already is not this run's doing.
                .filter(job -> !survey.enforcing() || obstacle(job, before).isEmpty())
                .flatMap(job -> obstacle(job, after).map(obstacle -> job.user() + " (" + obstacle + ")").stream())
                .distinct()
                .sorted()
                .toList();
        if (people.isEmpty()) return;
        throw new HostFailure("enforcing the declared accounts would shut out people who have jobs: "
                + String.join(", ", people)
                + ". Give them what they lack in cluster_users or slurm_accounts, wait for their jobs to end,"
                + " or keep records without limits with slurm_accounting_enforce: false");
    }

    /** What the job's owner lacks for it. */
    private static Optional<String> obstacle(ControllerSurvey.Job job, Ledger ledger) {
        String defaultAccount = ledger.defaultAccounts().get(job.user());
        if (defaultAccount == null) return Optional.of("has no account");
        String account = job.account().isEmpty() ? defaultAccount : job.account();
        List<Association> associations = ledger.associations().values().stream()
                .filter(association -> association.key().user().equals(job.user())
                        && association.key().account().equals(account))
                .toList();
        if (associations.isEmpty()) return Optional.of("is not in the account " + PythonText.repr(Value.of(account)));
        boolean allowed = !job.pending()
                || job.qos().isEmpty()
                || associations.stream()
                        .anyMatch(association -> ledger.qosOf(association).contains(job.qos()));
        return allowed ? Optional.empty() : Optional.of("may not use the QoS '" + job.qos() + "'");
    }

    /** Before the first installation, or while the servers are down, there is nobody to ask. */
    private static <T> Optional<T> ifRunning(Observation<T> question, Host host) {
        try {
            return Optional.of(host.observe(question));
        } catch (HostFailure e) {
            if (e.missingPrerequisite()) return Optional.empty();
            throw e;
        }
    }
}
