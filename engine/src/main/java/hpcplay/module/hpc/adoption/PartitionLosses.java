package hpcplay.module.hpc.adoption;

import hpcplay.module.hpc.PartitionRules;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.module.hpc.TimeLimit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares the partitions, as entries of slurm_partitions.
 *
 * @param hosts the inventory's name for each node
 * @param groups the inventory's groups, by which a set of nodes is named where one fits
 */
record PartitionLosses(Map<String, String> hosts, Map<String, List<String>> groups) {
    private static final Pattern DEFAULT = Pattern.compile("(?i)State=UP|Default=NO|MaxTime=(INFINITE|UNLIMITED)"
            + "|DefaultTime=NONE|Allow(Groups|Accounts|Qos)=ALL|AllocNodes=ALL|MaxNodes=UNLIMITED|PriorityTier=1");

    void find(SlurmConf old, SlurmConf wanted, Losses losses) {
        Map<String, Map<String, String>> coming = wanted.partitions();
        boolean allKept = old.partitions().entrySet().stream().allMatch(partition -> {
            Map<String, String> after = coming.get(partition.getKey());
            return after != null
                    && wanted.members(after).containsAll(known(old.members(partition.getValue())))
                    && chosen(partition.getValue()).allMatch(key -> isKept(key, after));
        });
        if (allKept) return;
        List<Object> entries = new ArrayList<>();
        old.partitions().forEach((name, keys) -> entries.add(entry(name, keys, known(old.members(keys)))));
        losses.keepBy("slurm_partitions", entries);
    }

    /** The others are lost as nodes. */
    private List<String> known(Set<String> nodes) {
        return nodes.stream().filter(hosts::containsKey).toList();
    }

    private static Stream<Map.Entry<String, String>> chosen(Map<String, String> keys) {
        return keys.entrySet().stream()
                .filter(key -> !key.getKey().equalsIgnoreCase("Nodes"))
                .filter(key ->
                        !DEFAULT.matcher(key.getKey() + "=" + key.getValue()).matches());
    }

    private static boolean isKept(Map.Entry<String, String> key, Map<String, String> after) {
        String coming = after.getOrDefault(key.getKey(), "");
        Optional<Long> minutes = TimeLimit.parse(key.getValue()).map(TimeLimit::minutes);
        boolean sameTime = key.getKey().matches("(?i)(Max|Default)Time")
                && minutes.isPresent()
                && minutes.equals(TimeLimit.parse(coming).map(TimeLimit::minutes));
        return sameTime || Losses.same(key.getValue(), coming);
    }

    private Map<String, Object> entry(String name, Map<String, String> keys, List<String> nodes) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("name", name);
        entry.put("nodes", pattern(nodes));
        Map<String, String> settings = new LinkedHashMap<>();
        chosen(keys).forEach(key -> {
            String own = PartitionRules.OWN_KEYS.get(key.getKey().toLowerCase(Locale.ROOT));
            if (own == null) settings.put(key.getKey(), key.getValue());
            else entry.put(own, own.equals("default") ? true : key.getValue());
        });
        if (!settings.isEmpty()) entry.put("settings", settings);
        return entry;
    }

    private String pattern(List<String> nodes) {
        List<String> names =
                nodes.stream().map(node -> hosts.getOrDefault(node, node)).toList();
        return Stream.concat(Stream.of("workers"), groups.keySet().stream())
                .filter(group ->
                        Set.copyOf(groups.getOrDefault(group, List.of())).equals(Set.copyOf(names)))
                .findFirst()
                .orElse(String.join(",", names));
    }
}
