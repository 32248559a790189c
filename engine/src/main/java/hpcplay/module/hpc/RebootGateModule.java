package hpcplay.module.hpc;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.BootId;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a worker may be rebooted now, and drains it if so. It returns {@code open}, and if that is false the
 * {@code reason}. {@code slurm_drain} returns the node to service.
 */
public final class RebootGateModule implements TaskModule {
    private static final Parameter<String> NODE =
            Parameter.text("node", "This worker's name in Slurm.").required();
    private static final Parameter<Boolean> ALLOWED = Parameter.bool(
                    "cluster_reboot", "Whether the operator allows reboots.")
            .required();
    private static final Parameter<String> CAUSE = Parameter.text(
                    "cause", "What the reboot is for. It is handed back with the verdict.")
            .orElse("");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_reboot_gate", "Drain a Slurm worker for a reboot, unless it runs jobs.", NODE, ALLOWED, CAUSE);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String node = arguments.get(NODE);
        Host host = context.host();
        Result subject = Result.ok().with("node", node).with("cause", arguments.get(CAUSE));
        if (!arguments.get(ALLOWED)) return Step.done(verdict(subject, "cluster_reboot is not true"));
        if (BootId.ofThisMachine().equals(Optional.of(host.observe(new BootId()))))
            return Step.done(verdict(subject, "hpcplay runs there"));
        String obstacle = obstacle(node, host);
        boolean drain = obstacle.isEmpty()
                && state(node, host).filter(NodeState::mayBeDrained).isPresent();
        if (!drain) return Step.done(verdict(subject, obstacle));
        // A job may have started just before the drain.
        return new Step.Apply(
                List.of(Controller.drain(List.of(node), "rebooting")),
                outcomes -> Step.done(verdict(subject, obstacle(node, host)).changed(true)));
    }

    private static String obstacle(String node, Host host) {
        WorkerActivity.Found activity = host.observe(new WorkerActivity());
        Optional<NodeState> state = state(node, host);
        if (activity.jobSteps() || state.filter(NodeState::runsJobs).isPresent()) return "jobs are running there";
        return activity.daemon() && activity.configured() && state.isEmpty()
                ? "the controller cannot say whether jobs run there"
                : "";
    }

    private static Optional<NodeState> state(String node, Host host) {
        if (!host.observe(new WorkerActivity()).configured()) return Optional.empty();
        try {
            return host.observe(new Controller.Nodes(List.of(node))).stream().findFirst();
        } catch (HostFailure noAnswer) {
            return Optional.empty();
        }
    }

    private static Result verdict(Result subject, String obstacle) {
        return subject.with("open", obstacle.isEmpty()).with("reason", obstacle);
    }
}
