package hpcplay.module.hpc;

import hpcplay.value.NodeSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A change of slurm.conf for which the controller would abort jobs. */
record Hazard(String change, Predicate<Job> kills, String wayOut) {
    private static final String WAIT = "wait for them to end";

    /** Jobs that run on the awaited nodes do not count, because the run waits for them. */
    static List<Hazard> between(SlurmConf present, SlurmConf wanted, Set<String> awaited, SlurmVersion slurm) {
        List<Hazard> hazards = new ArrayList<>();
        Set<String> dropped = droppedNodes(present, wanted);
        if (!dropped.isEmpty()) {
            String change = "dropping " + NodeSet.fold(dropped);
            hazards.add(new Hazard(
                    change,
                    job -> job.runsOn(dropped) && !job.runsOn(awaited),
                    "keep it in the inventory, and run remove-node.yml, which waits for them"));
            hazards.add(new Hazard(
                    change + ", which they ask for by name,",
                    job -> !job.runsOn(dropped) && job.requestedNodes().stream().anyMatch(dropped::contains),
                    WAIT + ", or run 'scontrol update JobId=ID ReqNodeList='"));
        }
        for (String partition : present.partitions().keySet()) {
            if (wanted.partitions().containsKey(partition)) continue;
            hazards.add(new Hazard(
                    "dropping the partition " + partition,
                    job -> job.partitions().contains(partition),
                    "keep it in slurm_partitions, with 'settings: {State: DRAIN}', until they have ended"));
        }
        Set<String> reshaped = reshapedNodes(present, wanted);
        if (!reshaped.isEmpty())
            hazards.add(new Hazard(
                    "another number of cores on " + NodeSet.fold(reshaped), job -> job.runsOn(reshaped), WAIT));
        if (!stateFormat(present, slurm).equals(stateFormat(wanted, slurm)))
            hazards.add(new Hazard("another SelectType", job -> true, "keep it in slurm_conf, or " + WAIT));
        if (!Path.of(present.spoolFolder()).equals(Path.of(wanted.spoolFolder())))
            hazards.add(
                    new Hazard("another slurm_spool_dir", job -> !job.nodes().isEmpty(), WAIT));
        return hazards;
    }

    static Set<String> droppedNodes(SlurmConf present, SlurmConf wanted) {
        Set<String> dropped = new LinkedHashSet<>(present.nodes().keySet());
        dropped.removeAll(wanted.nodes().keySet());
        return dropped;
    }

    /** Empty if it kills none of them. */
    Optional<String> objection(List<Job> queue) {
        List<Job> victims = queue.stream().filter(kills).toList();
        if (victims.isEmpty()) return Optional.empty();
        return Optional.of("%s would kill the jobs %s: %s".formatted(change, Job.named(victims), wayOut));
    }

    private static Set<String> reshapedNodes(SlurmConf present, SlurmConf wanted) {
        Map<String, Map<String, String>> after = wanted.nodes();
        Set<String> reshaped = new LinkedHashSet<>();
        present.nodes().forEach((name, before) -> {
            if (SlurmConf.cores(before) != SlurmConf.cores(after.getOrDefault(name, before))) reshaped.add(name);
        });
        return reshaped;
    }

    /** Each selection plugin saves jobs in its own way, except that cons_tres reads those of cons_res. */
    private static String stateFormat(SlurmConf config, SlurmVersion slurm) {
        return config.setting("SelectType")
                .orElse(slurm.atLeast("23.11") ? "cons_tres" : "linear")
                .toLowerCase(Locale.ROOT)
                .replace("select/", "")
                .replace("cons_res", "cons_tres");
    }
}
