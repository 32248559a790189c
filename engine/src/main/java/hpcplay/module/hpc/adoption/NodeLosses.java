package hpcplay.module.hpc.adoption;

import hpcplay.module.hpc.SlurmConf;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compares the nodes. */
final class NodeLosses {
    /** hpcplay measures these anew, and the next two have a variable for each node. */
    private static final Pattern SETTLED =
            Pattern.compile("(?i)Node(Addr|Hostname)|CPUs|Procs|Boards|Sockets(PerBoard)?"
                    + "|CoresPerSocket|ThreadsPerCore|RealMemory|State|Reason|Features?|Gres");

    private NodeLosses() {}

    static void find(SlurmConf old, SlurmConf wanted, Losses losses) {
        Map<String, Map<String, String>> coming = wanted.nodes();
        Map<String, List<String>> nodesByLoss = new LinkedHashMap<>();
        old.nodes().forEach((name, keys) -> {
            for (String loss : of(keys, Optional.ofNullable(coming.get(name))))
                nodesByLoss.computeIfAbsent(loss, unused -> new ArrayList<>()).add(name);
        });
        nodesByLoss.forEach((loss, names) -> losses.add(NodeSet.fold(names) + ": " + loss));
    }

    private static List<String> of(Map<String, String> before, Optional<Map<String, String>> wanted) {
        if (wanted.isEmpty()) return List.of("no host in the group 'workers' has this name. Add it.");
        Map<String, String> after = wanted.get();
        List<String> lost = new ArrayList<>();
        if (!SlurmConf.features(after).containsAll(SlurmConf.features(before)))
            lost.add("set slurm_features: " + SlurmConf.features(before) + " in their host_vars.");
        String gres = before.getOrDefault("Gres", "");
        if (!gres.isEmpty() && !Losses.same(gres, after.getOrDefault("Gres", "")))
            lost.add("set slurm_gres: " + gres + " in their host_vars.");
        before.forEach((key, value) -> {
            if (!SETTLED.matcher(key).matches() && !Losses.same(value, after.getOrDefault(key, "")))
                lost.add("hpcplay has no variable for " + key + "=" + value + ".");
        });
        return lost;
    }
}
