package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.inventory.Inventory;
import hpcplay.source.Spelling;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The cluster's partitions, checked as a whole. */
record Partitions(List<Partition> all) {
    /** Where {@code sinteractive} submits. */
    private static final String INTERACTIVE = "interactive";

    /** Unless an entry says otherwise, the first is the default. */
    static Partitions read(List<Value> entries, Inventory inventory) {
        if (entries.isEmpty())
            throw new HostFailure("slurm_partitions is empty; list a partition, or leave the variable unset");
        List<Partition> partitions = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Value entry : entries) {
            Partition partition = Partition.read(entry, inventory);
            if (!names.add(partition.name()))
                throw new HostFailure("slurm_partitions names '" + partition.name() + "' twice");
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
        return new Partitions(partitions);
    }

    /**
     * Puts a partition ahead of all others. It is the site's own of that name, or else has the nodes and rules of the
     * default one, so that it is no way around them.
     */
    Partitions withInteractive(TimeLimit limit) {
        List<Partition> others =
                all.stream().filter(partition -> !isInteractive(partition)).toList();
        long ahead =
                others.stream().mapToLong(other -> other.rules().tier()).max().orElse(0) + 1;
        if (others.size() < all.size()) {
            return new Partitions(all.stream()
                    .map(own -> isInteractive(own) && own.rules().priority().isEmpty()
                            ? own.under(own.rules().withPriority(ahead))
                            : own)
                    .toList());
        }
        Partition model = all.stream().filter(Partition::isDefault).findFirst().orElse(all.get(0));
        PartitionRules rules = model.rules().within(limit).withPriority(ahead);
        return new Partitions(
                Stream.concat(all.stream(), Stream.of(new Partition(INTERACTIVE, model.workers(), false, rules)))
                        .toList());
    }

    void refuseAccountingRules() {
        for (Partition partition : all) {
            if (partition.rules().needsAccounting()) {
                throw new HostFailure(
                        "partition '%s' names a QoS or accounts, which need accounting; put a host in the group 'accounting'"
                                .formatted(partition.name()));
            }
        }
    }

    /** The controller does not start with a partition whose QoS is unknown. */
    void refuseUndeclared(List<String> qosNames, List<String> accountNames) {
        for (Partition partition : all) {
            refuseUndeclared(partition, partition.rules().qosNames(), qosNames, "slurm_qos");
            refuseUndeclared(partition, partition.rules().accounts(), accountNames, "slurm_accounts");
        }
    }

    private static void refuseUndeclared(
            Partition partition, List<String> used, List<String> declared, String variable) {
        for (String name : used) {
            if (declared.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new HostFailure("partition '%s' names '%s', which is not in %s%s"
                        .formatted(partition.name(), name, variable, Spelling.suggestion(name, declared)));
            }
        }
    }

    private static boolean isInteractive(Partition partition) {
        return partition.name().equals(INTERACTIVE);
    }
}
