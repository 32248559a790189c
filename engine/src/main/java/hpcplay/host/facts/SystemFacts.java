package hpcplay.host.facts;

import hpcplay.host.HostFailure;
import hpcplay.host.system.KernelArgument;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The facts of the operating system and of the account that gathers them. */
final class SystemFacts {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

    private final Survey survey;

    SystemFacts(Survey survey) {
        this.survey = survey;
    }

    Map<String, Map<String, Object>> subsets() {
        Distribution distribution = distribution();
        boolean fips = survey.firstLine("/proc/sys/crypto/fips_enabled").equals(Optional.of("1"));
        return Map.of(
                "platform", platform(),
                "distribution", distribution.facts(),
                "pkg_mgr", Map.of("pkg_mgr", distribution.packageManager()),
                "service_mgr", Map.of("service_mgr", serviceManager()),
                "user", user(),
                "env", Map.of("env", environment()),
                "date_time", Map.of("date_time", dateTime()),
                "cmdline", commandLine(),
                "selinux", Map.of("selinux", selinux()),
                "fips", Map.of("fips", fips));
    }

    private Distribution distribution() {
        return Distribution.of(
                survey.osRelease(), survey.firstLine("/etc/debian_version").orElse(""));
    }

    private Map<String, Object> platform() {
        List<String> uname = fields("uname", "\\s+", 4);
        String nodeName = uname.get(1);
        List<String> names = Survey.words(
                        survey.section("names").lines().findFirst().orElse(""))
                .stream()
                .skip(1)
                .toList();
        String fullName = names.stream()
                .filter(name -> name.contains("."))
                .findFirst()
                .orElse(names.isEmpty() ? nodeName : names.get(0));
        Map<String, Object> facts = new TreeMap<>(Map.of(
                "system", uname.get(0),
                "nodename", nodeName,
                "hostname", nodeName.replaceFirst("\\..*", ""),
                "fqdn", fullName,
                "domain", fullName.replaceFirst("[^.]*\\.?", ""),
                "kernel", uname.get(2),
                "kernel_version", survey.firstLine("/proc/sys/kernel/version").orElse(""),
                "machine", uname.get(3),
                "architecture", uname.get(3).replaceFirst("i\\d86", "i386")));
        survey.firstLine("/etc/machine-id").ifPresent(id -> facts.put("machine_id", id));
        return facts;
    }

    private String serviceManager() {
        if (survey.paths().contains("/run/systemd/system")) return "systemd";
        return survey.firstLine("/proc/1/comm")
                .filter(name -> !name.equals("init") && !name.endsWith("sh"))
                .orElse("service");
    }

    private Map<String, Object> user() {
        Map<String, Object> facts = new TreeMap<>();
        Map.of("Uid", "user", "Gid", "group")
                .forEach((key, kind) -> survey.values("/proc/self/status", key).forEach(ids -> {
                    facts.put(
                            "real_" + kind + "_id",
                            Long.parseLong(Survey.words(ids).get(0)));
                    facts.put(
                            "effective_" + kind + "_id",
                            Long.parseLong(Survey.words(ids).get(1)));
                }));
        if (survey.section("account").isEmpty()) return facts;
        List<String> entry = fields("account", ":", 7);
        facts.putAll(Map.of(
                "user_id", entry.get(0),
                "user_uid", Long.parseLong(entry.get(2)),
                "user_gid", Long.parseLong(entry.get(3)),
                "user_gecos", entry.get(4),
                "user_dir", entry.get(5),
                "user_shell", entry.get(6)));
        return facts;
    }

    private Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        for (String variable : survey.section("env").split("\0", -1)) {
            String[] pair = variable.split("=", 2);
            if (pair.length == 2) variables.put(pair[0], pair[1]);
        }
        return variables;
    }

    private Map<String, String> dateTime() {
        List<String> date = fields("date", " ", 4);
        OffsetDateTime local = Instant.ofEpochSecond(Long.parseLong(date.get(0)), Long.parseLong(date.get(1)))
                .atOffset(ZoneOffset.of(date.get(2)));
        OffsetDateTime utc = local.withOffsetSameInstant(ZoneOffset.UTC);
        String stamp = STAMP.format(local);
        String basic = stamp.replace("-", "").replace(":", "").replace(".", "");
        Map<String, String> facts = new TreeMap<>(Map.of(
                "year", stamp.substring(0, 4),
                "month", stamp.substring(5, 7),
                "day", stamp.substring(8, 10),
                "hour", stamp.substring(11, 13),
                "minute", stamp.substring(14, 16),
                "second", stamp.substring(17, 19),
                "weekday", Distribution.capitalized(local.getDayOfWeek().name().toLowerCase(Locale.ROOT)),
                "date", stamp.substring(0, 10),
                "time", stamp.substring(11, 19)));
        facts.put("iso8601_basic", basic);
        facts.put("iso8601_basic_short", basic.substring(0, 15));
        int weekday = local.getDayOfWeek().getValue();
        facts.putAll(Map.of(
                "iso8601", STAMP.format(utc).substring(0, 19) + "Z",
                "iso8601_micro", STAMP.format(utc) + "Z",
                "weekday_number", Integer.toString(weekday % 7),
                // As strftime's %W: week 1 starts on the year's first Monday.
                "weeknumber", "%02d".formatted((local.getDayOfYear() + 7 - weekday) / 7),
                "epoch", date.get(0),
                "epoch_int", date.get(0),
                "tz_offset", date.get(2),
                "tz", date.get(3)));
        return facts;
    }

    /** Of a repeated argument, {@code cmdline} has the last value and {@code proc_cmdline} a list. */
    private Map<String, Object> commandLine() {
        Map<String, List<Object>> values = new LinkedHashMap<>();
        for (KernelArgument argument :
                KernelArgument.parseAll(survey.firstLine("/proc/cmdline").orElse(""))) {
            values.computeIfAbsent(argument.name(), name -> new ArrayList<>())
                    .add(argument.value().isPresent() ? argument.value().get() : true);
        }
        Map<String, Object> last = new LinkedHashMap<>();
        Map<String, Object> all = new LinkedHashMap<>();
        values.forEach((name, list) -> {
            last.put(name, list.get(list.size() - 1));
            all.put(name, list.size() == 1 ? list.get(0) : list);
        });
        return Map.of("cmdline", last, "proc_cmdline", all);
    }

    private Map<String, Object> selinux() {
        Optional<String> enforce = survey.firstLine("/sys/fs/selinux/enforce");
        if (enforce.isEmpty()) return Map.of("status", "disabled");
        Map<String, Object> facts = new TreeMap<>(Map.of(
                "status",
                "enabled",
                "mode",
                enforce.get().equals("1") ? "enforcing" : "permissive",
                "config_mode",
                selinuxSetting("SELINUX"),
                "type",
                selinuxSetting("SELINUXTYPE")));
        survey.firstLine("/sys/fs/selinux/policyvers")
                .ifPresent(version -> facts.put("policyvers", Long.parseLong(version)));
        return facts;
    }

    private String selinuxSetting(String name) {
        return survey.lines("/etc/selinux/config").stream()
                .map(line -> line.strip().split("=", 2))
                .filter(pair -> pair.length == 2 && pair[0].equals(name))
                .map(pair -> pair[1].strip())
                .findFirst()
                .orElse("unknown");
    }

    private List<String> fields(String section, String separator, int count) {
        List<String> fields = List.of(survey.section(section).strip().split(separator, -1));
        if (fields.size() == count) return fields;
        throw new HostFailure(
                "cannot gather facts: the host gave '" + survey.section(section).strip() + "' for " + section);
    }
}
