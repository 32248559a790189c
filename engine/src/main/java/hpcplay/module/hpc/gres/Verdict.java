package hpcplay.module.hpc.gres;

import hpcplay.host.HostFailure;
import hpcplay.value.NodeSet;
import java.util.Optional;

/**
 * What becomes of one node's resources in this run.
 *
 * @param keptOut why it must take no jobs; empty if it may
 * @param note what the operator must know, with {@code NODES} for the nodes that it is true of; may be empty
 */
public record Verdict(NodeGres gres, String keptOut, String note) {
    public static final String NODES = "NODES";

    /**
     * Compares what a survey asks for with the record, and refuses a new declaration of devices that do not exist.
     *
     * @param recorded the node's resources in the head's roster, if it is there
     * @param confined whether jobs lose the devices that they did not ask for
     */
    public static Verdict on(
            String node, Optional<NodeGres> recorded, NodeGres wanted, Findings findings, boolean confined) {
        NodeGres before = recorded.orElse(NodeGres.NONE);
        boolean fewer = wanted.detected() && wanted.gpus() < before.gpus();
        if (fewer && (before.detected() || !findings.problem().isEmpty())) return lost(before, wanted, findings);
        boolean differs = !before.resources().equals(wanted.resources());
        // Slurm ends the jobs that hold a resource that changes. Others may be using GPUs that it did not know of.
        boolean disturbs =
                !before.survivesIn(wanted) || (confined && wanted.detected() && wanted.gpus() > before.gpus());
        boolean wait = findings.busy() && disturbs;
        if (!findings.absentFiles().isEmpty()) {
            String absent = NodeSet.fold(findings.absentFiles());
            if (differs && !wanted.detected() && !findings.driverDue()) {
                throw new HostFailure(
                        "slurm_gres gives %s the device %s, which it does not have%s; slurmd would not start"
                                .formatted(node, absent, aside(findings.problem())));
            }
            return new Verdict(
                    wait ? before : wanted,
                    "device files are missing",
                    "Kept out of service until a run finds " + absent + " there: NODES" + aside(findings.problem())
                            + ".");
        }
        if (wait) {
            return new Verdict(
                    before,
                    "",
                    "The resources of NODES stay as they are (" + described(before) + "), because" + " a change to "
                            + described(wanted)
                            + " could end the jobs there. Drain, and run again when they are done.");
        }
        if (!findings.problem().isEmpty()) {
            return new Verdict(wanted, "", "GPUs of NODES are not offered to jobs: " + findings.problem() + ".");
        }
        boolean news =
                recorded.isPresent() && wanted.detected() && !before.summary().equals(wanted.summary());
        return new Verdict(
                wanted,
                "",
                news
                        ? "The resources of NODES change from " + described(before) + " to " + described(wanted)
                                + ". Jobs ask for them with --gres."
                        : "");
    }

    private static Verdict lost(NodeGres before, NodeGres found, Findings findings) {
        return new Verdict(
                before,
                "GPUs are missing",
                "Kept out of service, because %d of %d GPUs are missing: NODES%s. Mend that and run again, or list what is left in slurm_gres."
                        .formatted(before.gpus() - found.gpus(), before.gpus(), aside(findings.problem())));
    }

    private static String described(NodeGres gres) {
        return gres.resources().isEmpty() ? "none" : gres.summary();
    }

    private static String aside(String problem) {
        return problem.isEmpty() ? "" : " (" + problem + ")";
    }
}
