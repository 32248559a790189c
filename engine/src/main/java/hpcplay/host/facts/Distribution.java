package hpcplay.host.facts;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An operating system, under the names that Ansible's facts give it. */
public record Distribution(String name, String family, String version, String release) {
    static final String UNKNOWN = "NA";

    private static final Map<String, String> NAMES = Map.of(
            "rhel", "RedHat",
            "centos", "CentOS",
            "almalinux", "AlmaLinux",
            "ol", "OracleLinux",
            "amzn", "Amazon",
            "sles", "SLES",
            "sles_sap", "SLES_SAP",
            "sle_hpc", "SLES",
            "opensuse-leap", "openSUSE Leap",
            "arch", "Archlinux");
    private static final Map<String, String> FAMILIES = Map.of(
            "debian", "Debian",
            "ubuntu", "Debian",
            "rhel", "RedHat",
            "fedora", "RedHat",
            "centos", "RedHat",
            "suse", "Suse",
            "sles", "Suse");

    /** Reads os-release. Debian gives its point release only in the text of /etc/debian_version. */
    static Distribution of(List<String> osRelease, String debianVersion) {
        Map<String, String> fields = fields(osRelease);
        String id = fields.getOrDefault("ID", "linux");
        String name = NAMES.getOrDefault(id, capitalized(id));
        String family = Arrays.stream((id + " " + fields.getOrDefault("ID_LIKE", "")).split(" "))
                .flatMap(like -> Stream.ofNullable(FAMILIES.get(like)))
                .findFirst()
                .orElse(name);
        String version = id.equals("debian") && debianVersion.matches("\\d+\\.\\d+")
                ? debianVersion
                : fields.getOrDefault("VERSION_ID", UNKNOWN);
        return new Distribution(name, family, version, family.equals("Suse") ? servicePack(version) : codeName(fields));
    }

    static Map<String, String> fields(List<String> lines) {
        Map<String, String> fields = new HashMap<>();
        for (String line : lines) {
            String[] pair = line.strip().split("=", 2);
            if (pair.length == 2) fields.put(pair[0], pair[1].replaceAll("^[\"']|[\"']$", ""));
        }
        return fields;
    }

    public String majorVersion() {
        return version.replaceFirst("\\..*", "");
    }

    public String packageManager() {
        return switch (family) {
            case "Debian" -> "apt";
            case "RedHat" -> majorVersion().matches("[2-7]") ? "yum" : "dnf";
            case "Suse" -> "zypper";
            default -> "unknown";
        };
    }

    Map<String, Object> facts() {
        Map<String, Object> facts = new TreeMap<>(Map.of(
                "distribution", name,
                "distribution_version", version,
                "distribution_major_version", majorVersion(),
                "distribution_release", release,
                "os_family", family));
        if (family.equals("Suse") || (name.equals("Debian") && version.contains(".")))
            facts.put("distribution_minor_version", servicePack(version));
        return facts;
    }

    private static String servicePack(String version) {
        return version.contains(".") ? version.substring(version.indexOf('.') + 1) : "0";
    }

    private static String codeName(Map<String, String> fields) {
        Matcher bracketed = Pattern.compile("\\((.+)\\)").matcher(fields.getOrDefault("VERSION", ""));
        String codeName = fields.getOrDefault("VERSION_CODENAME", "");
        if (!codeName.isEmpty()) return codeName;
        return bracketed.find() ? bracketed.group(1) : UNKNOWN;
    }

    static String capitalized(String id) {
        return id.isEmpty() ? UNKNOWN : Character.toUpperCase(id.charAt(0)) + id.substring(1);
    }
}
