package hpcplay.module.hpc;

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
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Set;

/** Fails, on the head, if a new slurm.conf would kill jobs. */
public final class JobGuardModule implements TaskModule {
    private static final Parameter<String> WANTED =
            Parameter.text("wanted", "The text of the new slurm.conf.").required();
    private static final Parameter<String> VERSION =
            Parameter.text("version", "The controller's Slurm version.").required();
    private static final Parameter<List<String>> AWAITED = Parameter.list(
                    "awaited", "Nodes whose running jobs will have ended first.")
            .orElse(List.of());
    private static final Parameter<Boolean> DRAIN = Parameter.bool(
                    "drain", "Drain the nodes that it drops, so that no job starts there after the check.")
            .orElse(false);

    private static final String OVERRIDE = "To go on all the same, pass -e slurm_allow_job_loss=true.";

    /** The controller may run on either, since a run can be cut short and an administrator can edit the file. */
    private static final List<SlurmConf.OnHost> PRESENT =
            List.of(new SlurmConf.OnHost(SlurmConf.PATH), new SlurmConf.OnHost("/run/slurmctld/loaded/slurm.conf"));

    /** Whether a controller has ever run on this folder. If it does not answer, one has. */
    record HasState(String folder) implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.script("timeout -s KILL 10 test -e {}; echo $?", folder + "/clustername");
        }

        @Override
        public Boolean parse(Reply reply) {
            return !reply.stdout().strip().equals("1");
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_job_guard", "Refuse a slurm.conf that would kill jobs.", WANTED, VERSION, AWAITED, DRAIN);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        host.prefetch(PRESENT);
        SlurmConf wanted = SlurmConf.parse(arguments.get(WANTED));
        List<SlurmConf> present = PRESENT.stream()
                .map(host::observe)
                .filter(file -> !file.isEmpty())
                .distinct()
                .toList();
        Set<String> awaited = Set.copyOf(arguments.get(AWAITED));
        SlurmVersion slurm = SlurmVersion.parse(arguments.get(VERSION));
        List<Hazard> hazards = present.stream()
                .flatMap(file -> Hazard.between(file, wanted, awaited, slurm).stream())
                .toList();
        if (hazards.isEmpty() || !host.observe(new HasState(present.get(0).stateFolder())))
            return Step.done(Result.ok());
        refuse(hazards, host);
        List<String> open =
                arguments.get(DRAIN) ? stillOpen(Hazard.droppedNodes(present.get(0), wanted), host) : List.of();
        if (open.isEmpty()) return Step.done(Result.ok());
        return new Step.Apply(List.of(Controller.drain(open, "leaving the cluster")), outcomes -> {
            refuse(hazards, host);
            return Step.done(Result.ok().changed(true));
        });
    }

    private static List<String> stillOpen(Set<String> dropped, Host host) {
        if (dropped.isEmpty()) return List.of();
        return host.observe(Controller.Nodes.ALL).stream()
                .filter(node -> dropped.contains(node.name()) && node.inService())
                .map(NodeState::name)
                .toList();
    }

    private static void refuse(List<Hazard> hazards, Host host) {
        List<Job> queue;
        try {
            queue = host.observe(new Job.Queue());
        } catch (HostFailure e) {
            throw new HostFailure(
                    "%s could kill jobs, and %s. First start it, with a run that leaves this change out. %s"
                            .formatted(hazards.get(0).change(), e.getMessage(), OVERRIDE));
        }
        List<String> objections = hazards.stream()
                .flatMap(hazard -> hazard.objection(queue).stream())
                .distinct()
                .toList();
        if (!objections.isEmpty()) throw new HostFailure(String.join(".\n", objections) + ".\n" + OVERRIDE);
    }
}
