package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who may use a partition, and on what terms.
 *
 * @param defaultMemory megabytes for each CPU of a job that names no amount
 * @param priority jobs in a partition with a higher one start first
 * @param qos the QoS whose limits all its jobs are under
 * @param settings further keys of its line in slurm.conf
 */
public record PartitionRules(
        TimeLimit maxTime,
        Optional<TimeLimit> defaultTime,
        Optional<Long> defaultMemory,
        Optional<Long> priority,
        Optional<String> qos,
        List<String> allowedQos,
        List<String> accounts,
        Map<String, String> settings) {
    static final List<String> KEYS = List.of(
            "max_time",
            "default_time",
            "default_memory_per_cpu",
            "priority",
            "qos",
            "allowed_qos",
            "accounts",
            "settings");

    /** The keys of a partition's line that have a key of their own in slurm_partitions. */
    public static final Map<String, String> OWN_KEYS = Map.of(
            "partitionname", "name",
            "nodes", "nodes",
            "default", "default",
            "maxtime", "max_time",
            "defaulttime", "default_time",
            "defmempercpu", "default_memory_per_cpu",
            "prioritytier", "priority",
            "qos", "qos",
            "allowqos", "allowed_qos",
            "allowaccounts", "accounts");

    // Slurm takes one more, which is kept for the interactive partition.
    private static final long TOP_PRIORITY = 65532;

    static PartitionRules read(Fields fields) {
        TimeLimit maxTime = TimeLimit.read(fields, "max_time").orElse(TimeLimit.NONE);
        Optional<TimeLimit> defaultTime = TimeLimit.read(fields, "default_time");
        if (defaultTime.isPresent() && defaultTime.get().minutes() > maxTime.minutes()) {
            throw fields.wrong("default_time", "within its max_time of " + maxTime.text());
        }
        Optional<Long> priority = fields.find("priority").map(written -> fields.number("priority"));
        if (priority.isPresent() && (priority.get() < 0 || priority.get() > TOP_PRIORITY)) {
            throw fields.wrong("priority", "from 0 to " + TOP_PRIORITY);
        }
        List<String> qos = names(fields, "qos");
        if (qos.size() > 1) throw fields.wrong("qos", "one name (allowed_qos takes a list)");
        return new PartitionRules(
                maxTime,
                defaultTime,
                MemorySize.read(fields, "default_memory_per_cpu"),
                priority,
                qos.stream().findFirst(),
                names(fields, "allowed_qos"),
                names(fields, "accounts"),
                settings(fields));
    }

    /** The priority that Slurm goes by. */
    long tier() {
        return priority.orElse(1L);
    }

    /** Whether it would take a test job from anybody, on any of its nodes. */
    boolean openToAll() {
        return accounts.isEmpty()
                && allowedQos.isEmpty()
                && settings.keySet().stream()
                        .noneMatch(key -> key.matches("(?i)(Allow|Deny|Alloc|Min|Max).*|State|RootOnly|ReqResv"));
    }

    boolean needsAccounting() {
        return !accounts.isEmpty() || !qosNames().isEmpty();
    }

    List<String> qosNames() {
        return Stream.concat(qos.stream(), allowedQos.stream()).toList();
    }

    PartitionRules withPriority(long tier) {
        return new PartitionRules(
                maxTime, defaultTime, defaultMemory, Optional.of(tier), qos, allowedQos, accounts, settings);
    }

    PartitionRules within(TimeLimit limit) {
        if (maxTime.minutes() <= limit.minutes()) return this;
        Optional<TimeLimit> fitting = defaultTime.filter(time -> time.minutes() <= limit.minutes());
        return new PartitionRules(limit, fitting, defaultMemory, priority, qos, allowedQos, accounts, settings);
    }

    Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("MaxTime", maxTime.text());
        defaultTime.ifPresent(time -> keys.put("DefaultTime", time.text()));
        defaultMemory.ifPresent(megabytes -> keys.put("DefMemPerCPU", megabytes));
        priority.ifPresent(tier -> keys.put("PriorityTier", tier));
        qos.ifPresent(name -> keys.put("QOS", name));
        if (!allowedQos.isEmpty()) keys.put("AllowQos", String.join(",", allowedQos));
        if (!accounts.isEmpty()) keys.put("AllowAccounts", String.join(",", accounts));
        if (settings.keySet().stream().noneMatch("State"::equalsIgnoreCase)) keys.put("State", "UP");
        keys.putAll(settings);
        return keys;
    }

    private static Map<String, String> settings(Fields fields) {
        Value written = fields.find("settings").orElse(Fields.of());
        if (!(written instanceof Value.Dict mapping)) throw fields.wrong("settings", "a mapping");
        SlurmSettings settings = new SlurmSettings("slurm_partitions");
        mapping.fields().forEach((key, value) -> {
            String own = OWN_KEYS.get(key.toLowerCase(Locale.ROOT));
            if (own != null)
                throw new HostFailure("a partition's settings cannot hold " + key + "; give it '" + own + "'");
            settings.set(key, value);
        });
        return settings.byKey();
    }

    /** Slurm keeps the names of accounts and QoS in lower case. */
    private static List<String> names(Fields fields, String key) {
        List<String> names = fields.words(key);
        boolean listsNobody = names.isEmpty() && fields.find(key).isPresent();
        if (listsNobody || !names.stream().allMatch(name -> name.matches("\\w[\\w.-]*"))) {
            throw fields.wrong(key, "left out, or names of letters, digits, '_', '.' and '-'");
        }
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }
}
