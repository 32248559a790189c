package hpcplay.module.hpc;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts nodes by their state. {@code silent} lists those that may yet register, {@code held} describes those that an
 * administrator took out of service, {@code sick} has by name what the health check drained a node for, {@code faults}
 * describes by name the others that take no jobs, and {@code idle} lists the free ones, each under one of its partitions.
 * {@code busy} lists all of the cluster's nodes that run jobs.
 */
public final class StatusModule implements TaskModule {
    private static final Parameter<List<String>> NODES =
            Parameter.list("nodes", "The nodes that should be in service.").required();
    private static final Parameter<List<String>> PARTITIONS =
            Parameter.list("partitions", "The partitions to list idle nodes under; all if left out.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("slurm_status", "Ask the Slurm controller which nodes take jobs.", NODES, PARTITIONS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Map<String, NodeState> states = new HashMap<>();
        context.host().observe(Controller.Nodes.ALL).forEach(node -> states.put(node.name(), node));
        List<String> silent = new ArrayList<>();
        List<String> held = new ArrayList<>();
        Map<String, String> sick = new LinkedHashMap<>();
        Map<String, String> faults = new LinkedHashMap<>();
        Map<String, List<String>> idle = new LinkedHashMap<>();
        for (String name : arguments.get(NODES)) {
            NodeState node = states.get(name);
            if (node == null) {
                faults.put(name, "not known to the controller");
            } else if (node.heldByAdministrator()) {
                held.add(name + " is " + node.described());
            } else if (node.sickness().isPresent() && !node.silent()) {
                sick.put(name, node.sickness().get());
            } else if (!node.inService()) {
                faults.put(name, node.described());
                if (node.silent()) silent.add(name);
            } else if (node.idle()) {
                arguments.find(PARTITIONS).orElse(node.partitions()).stream()
                        .filter(node.partitions()::contains)
                        .findFirst()
                        .ifPresent(partition -> idle.computeIfAbsent(partition, key -> new ArrayList<>())
                                .add(name));
            }
        }
        return Step.done(Result.ok()
                .with(
                        "busy",
                        states.values().stream()
                                .filter(NodeState::runsJobs)
                                .map(NodeState::name)
                                .sorted()
                                .toList())
                .with("silent", silent)
                .with("held", held)
                .with("sick", sick)
                .with("faults", faults)
                .with("idle", idle));
    }
}
