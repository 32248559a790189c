package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry of {@code slurm_partitions}. Its workers are inventory names. */
record Partition(String name, List<String> workers, boolean isDefault, PartitionRules rules) {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "nodes", "default"), PartitionRules.KEYS.stream())
            .toList();

    static Partition read(Value entry, Inventory inventory) {
        Fields unnamed = new Fields("an entry of slurm_partitions", entry);
        unnamed.refuseOtherKeys("slurm_partitions", KEYS);
        String name = unnamed.text("name");
        if (!name.matches("(?i)(?!default$)\\w[\\w.-]*")) {
            throw unnamed.wrong("name", "letters, digits, '_', '.' and '-', and other than 'default'");
        }
        Fields fields = new Fields("partition '" + name + "'", entry);
        String pattern = fields.find("nodes").map(Partition::pattern).orElse("workers");
        return new Partition(
                name, resolve(name, pattern, inventory), fields.flag("default"), PartitionRules.read(fields));
    }

    Value line(Roster roster) {
        List<Node> nodes = roster.named(workers);
        rules.defaultMemory().ifPresent(megabytes -> nodes.forEach(node -> refuseTooSmall(node, megabytes)));
        String names = NodeSet.fold(nodes.stream().map(Node::hostname).toList());
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("PartitionName", name);
        line.put("Nodes", names.isEmpty() ? "\"\"" : names);
        line.put("Default", isDefault ? "YES" : "NO");
        line.putAll(rules.keys());
        return Values.from(line);
    }

    Partition asDefault() {
        return new Partition(name, workers, true, rules);
    }

    Partition under(PartitionRules others) {
        return new Partition(name, workers, isDefault, others);
    }

    /** The least that a job gets is one core with all its threads. */
    private void refuseTooSmall(Node node, long megabytesPerCpu) {
        long most = node.hardware().memoryMegabytes() / node.hardware().threadsPerCore();
        if (megabytesPerCpu > most) {
            throw new HostFailure("partition '%s': no job with its default_memory_per_cpu fits on %s; set at most %dM"
                    .formatted(name, node.name(), most));
        }
    }

    private static String pattern(Value nodes) {
        return nodes instanceof Value.Seq terms
                ? terms.items().stream().map(PythonText::str).collect(Collectors.joining(","))
                : PythonText.str(nodes);
    }

    /** A group or wildcard may cover other hosts too, but a name that is unknown or no worker's is a mistake. */
    private static List<String> resolve(String name, String pattern, Inventory inventory) {
        List<String> hosts = new HostPattern(pattern, Origin.of("slurm_partitions"))
                .select(inventory, (origin, problem) -> {
                    throw new HostFailure(
                            "partition '%s' names unknown nodes in its inventory pattern: %s".formatted(name, problem));
                });
        Set<String> workers = Set.copyOf(inventory.hostsIn("workers"));
        for (String term : pattern.split("[\\s,:]+", -1)) {
            if (hosts.contains(term) && !workers.contains(term)) {
                throw new HostFailure(
                        "partition '%s' names %s, which is not in the group 'workers'".formatted(name, term));
            }
        }
        List<String> found = hosts.stream().filter(workers::contains).toList();
        if (found.isEmpty()) throw new HostFailure("partition '%s': '%s' matches no worker".formatted(name, pattern));
        return found;
    }
}
