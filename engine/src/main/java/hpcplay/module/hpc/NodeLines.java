package hpcplay.module.hpc;

import hpcplay.value.NodeSet;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The NodeName lines of slurm.conf. */
final class NodeLines {
    /** What a worker keeps back from jobs. */
    record Reserve(long cores, long megabytes) {
        static final Reserve NONE = new Reserve(0, 0);

        /** Leaves at least one core and half of the memory to jobs. */
        Reserve within(Hardware hardware) {
            return new Reserve(
                    Math.min(cores, hardware.cores() - 1), Math.min(megabytes, hardware.memoryMegabytes() / 2));
        }
    }

    /** Nodes share a line if they are alike and their names fold into one pair of brackets. */
    private record Kind(String namePattern, Hardware hardware, Reserve reserve, List<String> features, String gres) {
        long memoryPerCpu() {
            long cpus = (hardware.cores() - reserve.cores()) * hardware.threadsPerCore();
            return (hardware.memoryMegabytes() - reserve.megabytes()) / cpus;
        }
    }

    // Slurm pairs names with addresses by position, so this must be the order in which the folded names unfold.
    private static final Comparator<Node> FOLDED_ORDER = Comparator.comparing(NodeLines::namePattern)
            .thenComparing(node -> node.hostname().length())
            .thenComparing(Node::hostname);

    private final Map<Kind, List<Node>> kinds = new LinkedHashMap<>();

    NodeLines(List<Node> workers, List<Node> controllers, Reserve forController) {
        for (Node node : workers.stream().sorted(FOLDED_ORDER).toList()) {
            Reserve reserve = controllers.contains(node) ? forController.within(node.hardware()) : Reserve.NONE;
            Kind alike = new Kind(
                    namePattern(node),
                    node.hardware(),
                    reserve,
                    node.features(),
                    node.gres().summary());
            kinds.computeIfAbsent(alike, kind -> new ArrayList<>()).add(node);
        }
    }

    /** The largest default with which every CPU of every node can be in use at once. */
    long memoryPerCpu() {
        return Math.max(
                1, kinds.keySet().stream().mapToLong(Kind::memoryPerCpu).min().orElseThrow());
    }

    List<Value> lines() {
        return kinds.entrySet().stream()
                .map(entry -> line(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Value line(Kind kind, List<Node> nodes) {
        Map<String, Value> line = new LinkedHashMap<>();
        line.put(
                "NodeName",
                Value.of(NodeSet.fold(nodes.stream().map(Node::hostname).toList())));
        line.put("NodeAddr", Value.of(nodes.stream().map(Node::address).collect(Collectors.joining(","))));
        line.put("CPUs", Value.of(kind.hardware().cpus()));
        line.put("Sockets", Value.of(kind.hardware().sockets()));
        line.put("CoresPerSocket", Value.of(kind.hardware().coresPerSocket()));
        line.put("ThreadsPerCore", Value.of(kind.hardware().threadsPerCore()));
        line.put("RealMemory", Value.of(kind.hardware().memoryMegabytes()));
        if (kind.reserve().cores() > 0)
            line.put("CoreSpecCount", Value.of(kind.reserve().cores()));
        if (kind.reserve().megabytes() > 0)
            line.put("MemSpecLimit", Value.of(kind.reserve().megabytes()));
        if (!kind.gres().isEmpty()) line.put("Gres", Value.of(kind.gres()));
        if (!kind.features().isEmpty()) line.put("Features", Value.of(String.join(",", kind.features())));
        return Value.Dict.of(line);
    }

    private static String namePattern(Node node) {
        return node.hostname().replaceFirst("\\d+$", "#");
    }
}
