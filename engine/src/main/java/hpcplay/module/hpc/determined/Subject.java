package hpcplay.module.hpc.determined;

import java.util.List;

/** Judges one group of requirements from what the probes found. A requirement that does not apply has no finding. */
interface Subject {
    default List<Finding> ofAdmin() {
        return List.of();
    }

    default List<Finding> of(Cluster.Worker worker) {
        return List.of();
    }
}
