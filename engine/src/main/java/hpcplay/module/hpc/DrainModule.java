package hpcplay.module.hpc;

import hpcplay.host.Command;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drains nodes, and resumes those that it drained earlier. A node that anybody else drained is left alone.
 * {@code waiting} lists those that can be resumed only once they have registered. */
public final class DrainModule implements TaskModule {
    private static final Parameter<Map<String, Value>> DRAINED = Fields.mapping(
                    "drained", "The reason for each node that must take no jobs.")
            .orElse(Map.of());
    private static final Parameter<List<String>> RESUMED = Parameter.list(
                    "resumed", "Nodes that may take jobs again, unless they are in 'drained'.")
            .orElse(List.of());

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("slurm_drain", "Take Slurm nodes out of service, and back in.", DRAINED, RESUMED);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Map<String, Value> drained = arguments.get(DRAINED);
        Set<String> resumed = Set.copyOf(arguments.get(RESUMED));
        Map<String, List<String>> toDrain = new LinkedHashMap<>();
        List<String> toResume = new ArrayList<>();
        List<String> waiting = new ArrayList<>();
        for (NodeState node : context.host().observe(Controller.Nodes.ALL)) {
            Value wanted = drained.get(node.name());
            if (wanted == null) {
                if (node.heldByUs() && resumed.contains(node.name())) {
                    (node.unregistered() ? waiting : toResume).add(node.name());
                }
            } else if (node.mayBeDrained() && !node.reason().equals(NodeState.OUR_MARK + PythonText.str(wanted))) {
                toDrain.computeIfAbsent(PythonText.str(wanted), reason -> new ArrayList<>())
                        .add(node.name());
            }
        }
        List<Command> commands = new ArrayList<>();
        toDrain.forEach((reason, nodes) -> commands.add(Controller.drain(nodes, reason)));
        if (!toResume.isEmpty()) commands.add(Controller.resume(toResume));
        return Step.converge(commands, Result.ok().with("waiting", waiting));
    }
}
