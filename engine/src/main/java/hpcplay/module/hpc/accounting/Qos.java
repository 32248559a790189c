package hpcplay.module.hpc.accounting;

import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.TimeLimit;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of a QoS that hpcplay manages, in units that compare equal however they were written. */
record Qos(
        String name,
        long priority,
        Optional<Long> minutes,
        Optional<Long> cpus,
        Optional<Long> megabytes,
        Optional<Long> gpus,
        boolean deniesOnLimit) {
    /** The QoS that every database has. */
    static final String NORMAL = "normal";

    /** The columns that {@link #stored} reads. */
    static final String FORMAT = "format=name,priority,maxwall,maxtresperuser,flags";

    private static final String WALL = "max_wall";
    private static final String CPUS = "max_cpus_per_user";
    private static final String MEMORY = "max_memory_per_user";
    private static final String GPUS = "max_gpus_per_user";
    private static final List<String> KEYS = List.of("name", "priority", WALL, CPUS, MEMORY, GPUS);

    private static final String UNITS = "MGTP";
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,3})?) ?(?:([MGTP])(?:i?B)?)?");
    private static final BigDecimal MOST_MEGABYTES = BigDecimal.valueOf(1L << 40);

    static Qos declared(Value entry) {
        Fields unnamed = new Fields("an entry of slurm_qos", entry);
        unnamed.refuseOtherKeys("slurm_qos", KEYS);
        String name = Entries.name(unnamed);
        Fields fields = new Fields("QoS '" + name + "'", entry);
        return new Qos(
                name,
                Entries.count(fields, "priority", 0).orElse(0L),
                TimeLimit.read(fields, WALL).map(TimeLimit::minutes).filter(time -> time != TimeLimit.NONE.minutes()),
                Entries.count(fields, CPUS, 1),
                fields.find(MEMORY)
                        .map(size -> megabytes(PythonText.str(size))
                                .filter(amount -> amount > 0)
                                .orElseThrow(
                                        () -> fields.wrong(MEMORY, "a size above zero, such as 512M, 16G or 1.5T"))),
                Entries.count(fields, GPUS, 0),
                true);
    }

    static Qos stored(List<String> columns) {
        Map<String, String> limits = new HashMap<>();
        for (String limit : columns.get(3).split(",", -1)) {
            int equals = limit.indexOf('=');
            if (equals > 0) limits.put(limit.substring(0, equals), limit.substring(equals + 1));
        }
        return new Qos(
                columns.get(0),
                Long.parseLong(columns.get(1)),
                columns.get(2).isEmpty()
                        ? Optional.empty()
                        : Optional.of(TimeLimit.parse(columns.get(2))
                                .map(TimeLimit::minutes)
                                .orElse(0L)),
                Optional.ofNullable(limits.get("cpu")).map(Long::parseLong),
                Optional.ofNullable(limits.get("mem")).flatMap(Qos::megabytes),
                Optional.ofNullable(limits.get("gres/gpu")).map(Long::parseLong),
                columns.get(4).contains("DenyOnLimit"));
    }

    /** What {@code sacctmgr add qos} makes if it is given nothing else. */
    static Qos plain(String name) {
        return new Qos(name, 0, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false);
    }

    Qos withoutGpuLimit() {
        return new Qos(name, priority, minutes, cpus, megabytes, Optional.empty(), deniesOnLimit);
    }

    /** The arguments of sacctmgr that turn the other into this. They leave its further flags and limits alone. */
    List<String> settingsFrom(Qos old) {
        List<String> limits = new ArrayList<>();
        if (!cpus.equals(old.cpus)) limits.add("cpu=" + cpus.orElse(-1L));
        if (!megabytes.equals(old.megabytes)) limits.add("mem=" + megabytes.orElse(-1L));
        if (!gpus.equals(old.gpus)) limits.add("gres/gpu=" + gpus.orElse(-1L));
        List<String> settings = new ArrayList<>();
        if (priority != old.priority) settings.add("priority=" + priority);
        if (!minutes.equals(old.minutes)) settings.add("maxwall=" + minutes.orElse(-1L));
        if (!limits.isEmpty()) settings.add("maxtresperuser=" + String.join(",", limits));
        if (deniesOnLimit != old.deniesOnLimit) settings.add("flags" + (deniesOnLimit ? "+" : "-") + "=DenyOnLimit");
        return settings;
    }

    /** The settings for a diff, under their keys in {@code slurm_qos}. */
    Map<String, String> shown() {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put("priority", Long.toString(priority));
        shown.put(WALL, minutes.map(Qos::time).orElse("none"));
        shown.put(CPUS, cpus.map(String::valueOf).orElse("none"));
        shown.put(
                MEMORY,
                megabytes
                        .map(size -> size % 1024 == 0 ? size / 1024 + "G" : size + "M")
                        .orElse("none"));
        shown.put(GPUS, gpus.map(String::valueOf).orElse("none"));
        shown.put("jobs over a limit", deniesOnLimit ? "refused" : "queued");
        return shown;
    }

    private static String time(long minutes) {
        long days = minutes / (24 * 60);
        return (days > 0 ? days + "-" : "")
                + String.format(Locale.ROOT, "%02d:%02d:00", minutes / 60 % 24, minutes % 60);
    }

    /** As in Slurm, a bare number is megabytes and each unit is 1024 of the one before. */
    private static Optional<Long> megabytes(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) return Optional.empty();
        int unit = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2).toUpperCase(Locale.ROOT));
        return Optional.of(new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * unit))))
                .filter(amount -> amount.compareTo(MOST_MEGABYTES) < 0)
                .map(amount -> amount.setScale(0, RoundingMode.CEILING).longValueExact());
    }
}
