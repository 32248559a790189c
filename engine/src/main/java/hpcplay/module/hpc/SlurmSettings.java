package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code Key=value} lines of slurm.conf. As in Slurm, the case of a key does not matter. */
final class SlurmSettings {
    private record Line(String key, String value) {}

    /** A line that stops Slurm from the given release on. */
    private record Removed(String lines, String release, String instead) {
        boolean rejects(Line line, SlurmVersion slurm) {
            return slurm.atLeast(release) && Pattern.matches("(?i)" + lines, line.key() + "=" + line.value());
        }
    }

    private static final List<Removed> REMOVED = List.of(
            new Removed("(FastSchedule|AccountingStorageLoc|SallocDefaultCommand)=.*", "20.11", "leave it out"),
            new Removed("AccountingStorageType=accounting_storage/filetxt", "20.11", "leave it out"),
            new Removed("AccountingStoreJobComment=.*", "21.08", "use AccountingStoreFlags: job_comment"),
            new Removed("(CacheGroups|CheckpointType|SchedulerPort|DefaultStorage\\w+)=.*", "21.08", "leave it out"),
            new Removed("SelectType=select/cons_res", "23.11", "use select/cons_tres"));

    private static final Map<String, String> DECIDED_ELSEWHERE = Map.of(
            "clustername", "set cluster_name",
            "slurmctldhost", "it comes from the group 'head'",
            "controlmachine", "it comes from the group 'head'",
            "nodename", "nodes come from the group 'workers'",
            "partitionname", "set slurm_partitions");

    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final String variable;

    /** Messages name the variable that the user's keys come from. */
    SlurmSettings(String variable) {
        this.variable = variable;
    }

    /** Sets a key in its earlier place, if it had one. A null takes the key out. */
    void set(String key, Value value) {
        if (!key.matches("[A-Za-z][A-Za-z0-9_]*"))
            throw new HostFailure(variable + ": '" + key + "' is not a key of slurm.conf");
        if (value instanceof Value.None) {
            lines.remove(lowerCase(key));
        } else {
            lines.put(lowerCase(key), new Line(key, quoted(key, text(key, value))));
        }
    }

    /** Lays the user's {@code slurm_conf} over what is set so far. */
    void override(Map<String, Value> wanted, SlurmVersion slurm) {
        wanted.forEach((key, value) -> {
            String owner = DECIDED_ELSEWHERE.get(lowerCase(key));
            if (owner != null) throw new HostFailure("slurm_conf cannot hold " + key + "; " + owner);
            // Slurm takes only one of the two.
            if (key.equalsIgnoreCase("DefMemPerNode") && !(value instanceof Value.None)) lines.remove("defmempercpu");
        });
        wanted.forEach(this::set);
        lines.values().forEach(line -> refuseRemoved(line, slurm));
    }

    Optional<String> find(String key) {
        return Optional.ofNullable(lines.get(lowerCase(key))).map(Line::value);
    }

    Map<String, String> byKey() {
        Map<String, String> byKey = new LinkedHashMap<>();
        lines.values().forEach(line -> byKey.put(line.key(), line.value()));
        return byKey;
    }

    private static void refuseRemoved(Line line, SlurmVersion slurm) {
        for (Removed removed : REMOVED) {
            if (removed.rejects(line, slurm)) {
                throw new HostFailure("slurm_conf: Slurm %s does not start with %s=%s; %s"
                        .formatted(slurm, line.key(), line.value(), removed.instead()));
            }
        }
    }

    private String text(String key, Value value) {
        if (value instanceof Value.Bool flag) return flag.value() ? "YES" : "NO";
        if (value instanceof Value.Dict)
            throw new HostFailure(variable + ": " + key + " takes text, a number or a list, not a mapping");
        if (value instanceof Value.Seq list) {
            return list.items().stream().map(item -> text(key, item)).collect(Collectors.joining(","));
        }
        return PythonText.str(value);
    }

    private String quoted(String key, String text) {
        if (text.chars().anyMatch(character -> character < ' ' || character == '"')) {
            throw new HostFailure(
                    variable + ": the value of " + key + " cannot hold a line break, a tab or a double quote");
        }
        String escaped = text.replace("\\", "\\\\").replace("#", "\\#");
        return text.isEmpty() || text.contains(" ") ? '"' + escaped + '"' : escaped;
    }

    private static String lowerCase(String key) {
        return key.toLowerCase(Locale.ROOT);
    }
}
