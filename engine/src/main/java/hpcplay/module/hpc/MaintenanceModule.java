package hpcplay.module.hpc;

import hpcplay.host.Host;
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
import hpcplay.value.NodeSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Holds nodes out of service for one purpose, or lets go of them. It never touches a node that somebody holds for
 * another. It returns the nodes that are {@code held} for this purpose, and the {@code jobs} that still run on any of the
 * given ones, as text.
 */
public final class MaintenanceModule implements TaskModule {
    enum State {
        DRAINED,
        RESUMED,
        UNCHANGED
    }

    private static final Parameter<List<String>> NODES = Parameter.list(
                    "nodes", "Their names in Slurm. Those that the controller does not know are passed over.")
            .required();
    private static final Parameter<String> PURPOSE =
            Parameter.text("purpose", "What Slurm shows as the reason.").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What they should be.").required();
    private static final Parameter<Long> WAIT = Parameter.integer(
                    "wait_seconds", "How long to wait for drained nodes to lose their jobs.")
            .orElse(0L);

    /** Ends when no job is left on the nodes, or when the time is up. */
    record Vacancy(List<String> nodes, long seconds) implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.script("""
                    left={}
                    until jobs=$(squeue --all --noheader --nodelist={}) && [ -z "$jobs" ]; do
                      [ "$left" -gt 0 ] || exit 1
                      sleep 2; left=$((left - 2))
                    done""", seconds, NodeSet.fold(nodes));
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.succeeded();
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_maintenance", "Hold Slurm nodes out of service for one purpose.", NODES, PURPOSE, STATE, WAIT);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Set<String> given = Set.copyOf(arguments.get(NODES));
        String purpose = arguments.get(PURPOSE);
        List<NodeState> nodes = host.observe(Controller.Nodes.ALL).stream()
                .filter(node -> given.contains(node.name()))
                .toList();
        List<String> held = names(nodes, node -> node.heldFor(purpose));
        return switch (arguments.get(STATE)) {
            case UNCHANGED -> Step.done(Result.ok().with("held", held));
            case DRAINED -> drain(nodes, purpose, arguments.get(WAIT), host);
            case RESUMED -> {
                // The controller refuses to resume a node that it has not heard of.
                List<String> early = names(nodes, node -> node.heldFor(purpose) && node.unregistered());
                List<String> ready =
                        held.stream().filter(name -> !early.contains(name)).toList();
                yield Step.converge(
                        ready.isEmpty() ? List.of() : List.of(Controller.resume(ready)),
                        Result.ok().with("held", early));
            }
        };
    }

    private static Step drain(List<NodeState> nodes, String purpose, long seconds, Host host) {
        List<String> open = names(nodes, node -> node.mayBeDrained() && !node.heldByUs());
        List<String> held = names(nodes, node -> node.heldFor(purpose) || open.contains(node.name()));
        List<String> all = names(nodes, node -> true);
        Supplier<Result> result = () -> Result.ok().with("held", held).with("jobs", jobs(all, seconds, host));
        if (open.isEmpty()) return Step.done(result.get());
        return new Step.Apply(
                List.of(Controller.drain(open, purpose)),
                outcomes -> Step.done(result.get().changed(true)));
    }

    private static String jobs(List<String> nodes, long seconds, Host host) {
        if (nodes.isEmpty() || (seconds > 0 && host.observe(new Vacancy(nodes, seconds)))) return "";
        Set<String> some = Set.copyOf(nodes);
        return Job.named(host.observe(new Job.Queue()).stream()
                .filter(job -> job.runsOn(some))
                .toList());
    }

    private static List<String> names(List<NodeState> nodes, Predicate<NodeState> wanted) {
        return nodes.stream().filter(wanted).map(NodeState::name).toList();
    }
}
