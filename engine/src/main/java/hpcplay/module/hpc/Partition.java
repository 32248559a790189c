package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One entry of {@code slurm_partitions}. Its workers are inventory names. */
record Partition(String name, List<String> workers, boolean isDefault, String maxTime) {
    private static final List<String> KEYS = List.of("name", "nodes", "default", "max_time");

    /** Checks the whole list. Unless an entry says otherwise, the first is the default. */
    static List<Partition> readAll(List<Value> entries, Inventory inventory) {
        if (entries.isEmpty())
            throw new HostFailure("slurm_partitions is empty; list a partition, or leave the variable unset");
        List<Partition> partitions = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Value entry : entries) {
            Partition partition = read(entry, inventory);
            if (!names.add(partition.name))
                throw new HostFailure("slurm_partitions names '" + partition.name + "' twice");
            partitions.add(partition);
        }
        List<String> defaults = partitions.stream()
                .filter(Partition::isDefault)
                .map(Partition::name)
                .toList();
        if (defaults.size() > 1) {
            throw new HostFailure("slurm_partitions can have one default, but has " + String.join(" and ", defaults));
        }
        boolean firstDeclined =
                new Fields("a partition", entries.get(0)).find("default").isPresent();
        if (defaults.isEmpty() && !firstDeclined)
            partitions.set(0, partitions.get(0).asDefault());
        return partitions;
    }

    Value line(Roster roster) {
        String nodes =
                NodeSet.fold(roster.named(workers).stream().map(Node::hostname).toList());
        return Fields.of(
                "PartitionName",
                name,
                "Nodes",
                nodes.isEmpty() ? "\"\"" : nodes,
                "Default",
                isDefault ? "YES" : "NO",
                "MaxTime",
                maxTime,
                "State",
                "UP");
    }

    private Partition asDefault() {
        return new Partition(name, workers, true, maxTime);
    }

    private static Partition read(Value entry, Inventory inventory) {
        Fields unnamed = new Fields("an entry of slurm_partitions", entry);
        unnamed.refuseOtherKeys("slurm_partitions", KEYS);
        String name = unnamed.text("name");
        if (!name.matches("(?i)(?!default$)\\w[\\w.-]*")) {
            throw unnamed.wrong("name", "letters, digits, '_', '.' and '-', and other than 'default'");
        }
        Fields fields = new Fields("partition '" + name + "'", entry);
        String pattern = fields.find("nodes").map(Partition::pattern).orElse("workers");
        return new Partition(
                name,
                resolve(name, pattern, inventory),
                fields.flag("default"),
                TimeLimit.read(fields, "max_time").orElse(TimeLimit.NONE).text());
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
