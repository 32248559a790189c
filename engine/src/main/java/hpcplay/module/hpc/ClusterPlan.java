package hpcplay.module.hpc;

import hpcplay.value.NodeSet;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that the nodes must agree on, as the roles read it from the variable {@code cluster_plan}. */
record ClusterPlan(
        Roster roster,
        SlurmSettings settings,
        NodeLines nodeLines,
        List<Partition> partitions,
        ConfinementPlan confinement,
        GresPlan gres) {

    Value value() {
        Map<String, String> keptOut = new LinkedHashMap<>(gres.keptOut());
        keptOut.putAll(confinement.keptOut());
        return Fields.of(
                "slurm_release",
                roster.head().slurm().release(),
                "provisional",
                gres.driverDue()
                        || roster.usingSlurm().stream().anyMatch(node -> node.slurmSource() != Node.Source.INSTALLED),
                "confined",
                confinement.confined(),
                "kept_out",
                keptOut,
                "settings",
                settings.byKey(),
                "controller_log",
                settings.find("SlurmctldLogFile").orElse(""),
                "worker_log",
                settings.find("SlurmdLogFile").orElse(""),
                "node_lines",
                nodeLines.lines(),
                "partition_lines",
                partitions.stream().map(partition -> partition.line(roster)).toList(),
                "open_partitions",
                partitions.stream()
                        .filter(partition -> partition.rules().openToAll())
                        .map(Partition::name)
                        .toList(),
                "state_dir",
                settings.find("StateSaveLocation").orElse("/var/spool"),
                "gres_lines",
                byName(node -> node.gres().lines()),
                "head_address",
                roster.head().address(),
                "backup_controllers",
                roster.controllers().stream()
                        .skip(1)
                        .map(ClusterPlan::controllerHost)
                        .toList(),
                "hostnames",
                byName(Node::hostname),
                "addresses",
                byName(Node::address),
                "storage_addresses",
                byName(node -> node.addresses().forStorage()),
                "names_by_address",
                namesByAddress(),
                "roster",
                HeadRecords.write(roster.all()),
                "notes",
                notes());
    }

    /** The value of a SlurmctldHost line. */
    static String controllerHost(Node controller) {
        return controller.hostname() + "(" + controller.address() + ")";
    }

    private <T> Map<String, T> byName(Function<Node, T> property) {
        Map<String, T> byName = new LinkedHashMap<>();
        roster.all().forEach(node -> byName.put(node.name(), property.apply(node)));
        return byName;
    }

    /** The full name comes first, since that is where {@code hostname -f} finds it. */
    private Map<String, List<String>> namesByAddress() {
        Set<String> hostnames = roster.all().stream().map(Node::hostname).collect(Collectors.toSet());
        Map<String, List<String>> names = new LinkedHashMap<>();
        for (Node node : roster.all()) {
            boolean alias = node.name().matches("(?!localhost$)[A-Za-z][\\w-]*") && !hostnames.contains(node.name());
            names.put(
                    node.address(),
                    Stream.of(node.fqdn(), node.hostname(), alias ? node.name() : "")
                            .filter(name -> !name.isEmpty())
                            .toList());
        }
        return names;
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(roster.notes());
        Node head = roster.head();
        if (head.slurmSource() != Node.Source.INSTALLED) {
            notes.add("Slurm is not installed yet. This plan is for version " + head.slurm()
                    + (head.slurmSource() == Node.Source.OFFERED
                            ? ", which the package index offers."
                            : ", which is assumed, because the head's package index does not list Slurm yet."));
        }
        notes.addAll(confinement.notes());
        notes.addAll(gres.notes());
        Set<String> served = new HashSet<>();
        partitions.forEach(partition -> served.addAll(partition.workers()));
        List<String> unused = roster.workers().stream()
                .map(Node::name)
                .filter(name -> !served.contains(name))
                .toList();
        if (!unused.isEmpty()) notes.add("In no partition, so no job can run there: " + NodeSet.fold(unused) + ".");
        return notes;
    }
}
