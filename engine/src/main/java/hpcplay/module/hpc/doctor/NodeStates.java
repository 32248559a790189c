package hpcplay.module.hpc.doctor;

import hpcplay.host.Host;
import hpcplay.module.hpc.NodeState;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Shell;
import java.util.LinkedHashMap;
import java.util.Map;

/** The nodes that the controller gives no jobs. */
final class NodeStates {
    private NodeStates() {}

    /** Each finding with the node that it is about; none where the controller does not answer. */
    static Map<String, Finding> ask(Host host, Installation slurm) {
        // Only a ping gives up at once on a controller that is down.
        Report report = slurm.ask(
                host,
                Shell.script("echo '== nodes'; briefly scontrol ping >/dev/null && briefly scontrol --all show node"));
        Map<String, Finding> findings = new LinkedHashMap<>();
        for (NodeState node : NodeState.parseAll(report.text("nodes"))) {
            // A node that is powered down to save energy is woken for a job.
            if (node.inService()
                    || (node.state().contains("POWER") && node.reason().isEmpty())) continue;
            findings.put(
                    node.name(),
                    new Finding(
                            "out of service",
                            "Slurm gives it no jobs: it is " + node.described() + ".",
                            "Mend that cause, then run 'scontrol update NodeName=NAME State=RESUME'."));
        }
        return findings;
    }
}
