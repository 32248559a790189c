package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.gres.NodeGres;
import hpcplay.module.hpc.gres.Resource;
import hpcplay.module.hpc.gres.Verdict;
import hpcplay.value.NodeSet;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Settles the generic resources of the surveyed nodes against those that the head has on record. */
final class GresPlan {
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, String> keptOut = new LinkedHashMap<>();
    private final Map<String, List<String>> nodesByNote = new LinkedHashMap<>();

    private final boolean driverDue;

    GresPlan(List<Node> surveys, List<Node> recorded, Confinement.Policy policy) {
        driverDue = surveys.stream().anyMatch(node -> node.findings().driverDue());
        Map<String, NodeGres> before = new HashMap<>();
        recorded.forEach(node -> before.put(node.name(), node.gres()));
        for (Node node : surveys) {
            boolean confined =
                    policy != Confinement.Policy.OFF && node.confinement().possible();
            Verdict verdict = Verdict.on(
                    node.name(), Optional.ofNullable(before.get(node.name())), node.gres(), node.findings(), confined);
            nodes.add(node.settled(verdict.gres()));
            if (!verdict.keptOut().isEmpty()) keptOut.put(node.hostname(), verdict.keptOut());
            if (!verdict.note().isEmpty()) {
                nodesByNote
                        .computeIfAbsent(verdict.note(), note -> new ArrayList<>())
                        .add(node.name());
            }
        }
    }

    /** The surveys, each with the resources that Slurm is to be told of. */
    List<Node> nodes() {
        return nodes;
    }

    /** Whether a driver that is yet to be installed may bring further GPUs. */
    boolean driverDue() {
        return driverDue;
    }

    /** Why each such worker takes no jobs, by its name in Slurm. */
    Map<String, String> keptOut() {
        return keptOut;
    }

    List<String> notes() {
        return nodesByNote.entrySet().stream()
                .map(note -> note.getKey().replace(Verdict.NODES, NodeSet.fold(note.getValue())))
                .toList();
    }

    /** Adds to the lists that the user's {@code slurm_conf} may have set, since the node lines need their entries. */
    static void declare(List<Node> workers, SlurmSettings settings) {
        workers.forEach(GresPlan::refuseAbsentCores);
        List<Resource> all = workers.stream()
                .flatMap(node -> node.gres().resources().stream())
                .toList();
        refuseMixedTracking(all);
        if (all.isEmpty()) return;
        extend(settings, "GresTypes", all.stream().map(Resource::name).sorted());
        boolean accounted = settings.find("AccountingStorageType").orElse("").endsWith("slurmdbd");
        if (accounted && all.stream().anyMatch(Resource::isGpu)) {
            extend(settings, "AccountingStorageTRES", Stream.of("gres/gpu"));
        }
    }

    private static void extend(SlurmSettings settings, String key, Stream<String> entries) {
        Stream<String> present = settings.find(key).stream().flatMap(list -> Stream.of(list.split("[\", ]+")));
        settings.set(
                key,
                Values.from(Stream.concat(present, entries)
                        .filter(entry -> !entry.isEmpty())
                        .distinct()
                        .toList()));
    }

    private static void refuseAbsentCores(Node node) {
        for (Resource resource : node.gres().resources()) {
            boolean absent = Stream.of(resource.cores().split("[,-]"))
                    .anyMatch(core -> !core.isEmpty()
                            && Long.parseLong(core) >= node.hardware().cores());
            if (absent) {
                throw new HostFailure(
                        "slurm_gres names the cores %s, but those of %s are 0-%d; count cores, not threads"
                                .formatted(
                                        resource.cores(),
                                        node.name(),
                                        node.hardware().cores() - 1));
            }
        }
    }

    private static void refuseMixedTracking(List<Resource> all) {
        Map<String, Boolean> counted = new HashMap<>();
        for (Resource resource : all) {
            boolean fileless = resource.files().isEmpty();
            if (counted.computeIfAbsent(resource.name(), name -> fileless) != fileless) {
                throw new HostFailure(
                        "slurm_gres must give a file for " + resource.name() + " on every node, or on none");
            }
        }
    }
}
