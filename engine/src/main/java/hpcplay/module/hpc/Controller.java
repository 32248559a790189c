package hpcplay.module.hpc;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.NodeSet;
import java.util.List;

/** Questions and orders to slurmctld. */
final class Controller {
    /** The states of the named nodes, or of all if none is named. */
    record Nodes(List<String> names) implements Observation<List<NodeState>> {
        static final Nodes ALL = new Nodes(List.of());

        @Override
        public Shell script() {
            Shell show = Shell.of("scontrol", "--all", "show", "node");
            return names.isEmpty() ? show : show.arg(NodeSet.fold(names));
        }

        @Override
        public List<NodeState> parse(Reply reply) {
            if (!reply.succeeded()) throw HostFailure.missing("the controller does not answer: " + reply.complaint());
            return NodeState.parseAll(reply.stdout());
        }
    }

    private Controller() {}

    static Command drain(List<String> nodes, String reason) {
        return update(nodes, "drained: " + reason, "State=DRAIN", "Reason=" + NodeState.OUR_MARK + reason);
    }

    static Command resume(List<String> nodes) {
        return update(nodes, "returned to service", "State=RESUME");
    }

    private static Command update(List<String> nodes, String phrase, String... settings) {
        String folded = NodeSet.fold(nodes);
        Shell update = Shell.of("scontrol", "update", "NodeName=" + folded).args(List.of(settings));
        return Command.of(Command.Kind.BOUNDED, update).described("node " + folded, phrase);
    }
}
