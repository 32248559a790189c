package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Whether the cluster confines jobs, and which workers that keeps out of service. */
record ConfinementPlan(Confinement.Policy policy, List<Node> workers) {
    ConfinementPlan {
        boolean hopeless = workers.stream()
                .map(Node::confinement)
                .noneMatch(
                        worker -> worker.possible() || !worker.kernelArguments().isEmpty());
        if (policy == Confinement.Policy.REQUIRED && hopeless) {
            throw new HostFailure("slurm_confinement is true, but no worker can confine jobs: " + obstacles(workers));
        }
    }

    boolean confined() {
        return switch (policy) {
            case REQUIRED -> true;
            case OFF -> false;
            case AUTO ->
                workers.stream().anyMatch(worker -> worker.confinement().possible());
        };
    }

    /** Why each such worker takes no jobs, by its name in Slurm. */
    Map<String, String> keptOut() {
        Map<String, String> reasons = new LinkedHashMap<>();
        if (confined()) incapable().forEach(worker -> reasons.put(worker.hostname(), "cannot confine jobs"));
        return reasons;
    }

    List<String> notes() {
        String unconfined = "Jobs are NOT confined, so any job can use all cores, memory and devices of its node. ";
        if (policy == Confinement.Policy.OFF) return List.of(unconfined + "slurm_confinement is false.");
        if (!confined()) return List.of(unconfined + "No worker can use cgroups: " + obstacles(workers) + ".");
        if (incapable().isEmpty()) return List.of();
        return List.of("Kept out of service, because they cannot confine jobs: " + obstacles(incapable()) + ".");
    }

    private List<Node> incapable() {
        return workers.stream()
                .filter(worker -> !worker.confinement().possible())
                .toList();
    }

    private static String obstacles(List<Node> nodes) {
        Map<String, List<String>> byObstacle = new LinkedHashMap<>();
        for (Node node : nodes) {
            byObstacle
                    .computeIfAbsent(node.confinement().obstacle(), obstacle -> new ArrayList<>())
                    .add(node.name());
        }
        return byObstacle.entrySet().stream()
                .map(entry -> NodeSet.fold(entry.getValue()) + " (" + entry.getKey() + ")")
                .collect(Collectors.joining(", "));
    }
}
