package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the head keeps from earlier runs: the last survey of each node, its slurm.conf and the controller's state. */
record HeadRecords(String rosterFile, String stateFolder) implements Observation<HeadRecords.Found> {
    private static final long FORMAT = 1;

    /**
     * @param nodes empty if no run has left a roster
     * @param configured whether the head has a slurm.conf, other than the example that an RPM brings
     * @param clusterName the cluster that the controller's saved state belongs to
     */
    record Found(Optional<List<Node>> nodes, boolean configured, Optional<String> clusterName) {}

    /** The roster file's content, with one node to a line so that its diffs are short. */
    static String write(List<Node> nodes) {
        return nodes.stream()
                .map(node -> Json.write(node.value()))
                .collect(Collectors.joining(",\n", "{\"format\": " + FORMAT + ", \"nodes\": [\n", "\n]}\n"));
    }

    @Override
    public Shell script() {
        return Shell.script(
                """
                echo '== roster'; [ ! -e {} ] || cat -- {} || exit
                echo; echo '== configured'; {}
                echo '== cluster name'
                for folder in "$({})" {}; do
                  { timeout -s KILL 10 cat -- "$folder/clustername"; } 2>/dev/null
                  case $? in
                    0) break ;;
                    1) ;;
                    *) echo "the controller's state in $folder does not answer; bring its file server back" >&2; exit 1 ;;
                  esac
                done
                exit 0""", rosterFile, rosterFile, SlurmConf.SAYS_IF_CONFIGURED, SlurmConf.SAYS_STATE_FOLDER, stateFolder);
    }

    @Override
    public Found parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        Report report = Report.parse(reply.stdout());
        return new Found(
                report.has("roster") ? Optional.of(read(report.text("roster"))) : Optional.empty(),
                report.has("configured"),
                report.find("cluster name", "^([^|\\s]+)"));
    }

    private List<Node> read(String text) {
        try {
            Value roster = Json.parse(text);
            Fields fields = new Fields("the roster", roster);
            if (fields.number("format") != FORMAT) throw fields.wrong("format", Long.toString(FORMAT));
            return fields.items("nodes").stream().map(Node::from).toList();
        } catch (HostFailure | InputException | IllegalArgumentException e) {
            throw new HostFailure("cannot read %s on the head (%s); delete it, and run once with every node up"
                    .formatted(rosterFile, e.getMessage()));
        }
    }
}
