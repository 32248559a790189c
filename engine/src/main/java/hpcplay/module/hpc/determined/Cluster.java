package hpcplay.module.hpc.determined;

import java.util.List;

/**
 * All that the probes found.
 *
 * @param opened what the admin node put out for the workers
 * @param closed what of that was still there when it was taken away
 */
record Cluster(
        Setup setup,
        String adminName,
        Answers admin,
        Answers pbsServer,
        Answers opened,
        Answers closed,
        Answers jobs,
        List<Worker> workers) {

    record Worker(String name, Answers survey, Answers reach) {
        boolean hasGpu() {
            return survey.text("cards").filter(cards -> !cards.isEmpty()).isPresent()
                    || survey.get("driver").ok();
        }
    }

    boolean isAdmin(Worker worker) {
        return worker.name().equals(adminName);
    }

    List<Worker> otherWorkers() {
        return workers.stream().filter(worker -> !isAdmin(worker)).toList();
    }

    boolean hasGpus() {
        return workers.stream().anyMatch(Worker::hasGpu)
                || SlurmNode.in(admin).stream().anyMatch(node -> node.gpus() > 0)
                || PbsNode.in(admin).stream().anyMatch(node -> node.gpus() > 0);
    }
}
