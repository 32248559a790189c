package hpcplay.host.facts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the host's Python, resolver, SSH server and LSB files say of themselves. Each is a subset. */
final class SoftwareFacts {
    private static final Pattern PYTHON = Pattern.compile("(\\S+) Python (\\d+)\\.(\\d+)\\.(\\d+)(?:(a|b|rc)(\\d+))?");
    private static final Map<String, String> RELEASE_LEVELS = Map.of("a", "alpha", "b", "beta", "rc", "candidate");

    private final Survey survey;

    SoftwareFacts(Survey survey) {
        this.survey = survey;
    }

    Map<String, Map<String, Object>> subsets() {
        boolean apparmor = survey.paths().contains("/sys/kernel/security/apparmor");
        return Map.of(
                "python", python(),
                "lsb", Map.of("lsb", lsb()),
                "dns", Map.of("dns", resolver()),
                "ssh_pub_keys", hostKeys(),
                "apparmor", Map.of("apparmor", Map.of("status", apparmor ? "enabled" : "disabled")));
    }

    private Map<String, Object> python() {
        Matcher found = PYTHON.matcher(survey.section("python"));
        if (!found.lookingAt()) return Map.of();
        List<Object> numbers = List.of(
                Long.parseLong(found.group(2)),
                Long.parseLong(found.group(3)),
                Long.parseLong(found.group(4)),
                RELEASE_LEVELS.getOrDefault(Objects.requireNonNullElse(found.group(5), ""), "final"),
                Long.parseLong(Objects.requireNonNullElse(found.group(6), "0")));
        Map<String, Object> version = new LinkedHashMap<>();
        for (String name : List.of("major", "minor", "micro", "releaselevel", "serial"))
            version.put(name, numbers.get(version.size()));
        return Map.of(
                "python",
                new TreeMap<>(Map.of("executable", found.group(1), "version", version, "version_info", numbers)),
                "python_version",
                found.group().replaceFirst(".* ", ""));
    }

    /** Works out what {@code lsb_release} would say, since on some systems running it starts Python. */
    private Map<String, String> lsb() {
        Map<String, String> own = Distribution.fields(survey.lines("/etc/lsb-release"));
        Map<String, String> facts = new TreeMap<>();
        if (survey.paths().contains("/usr/bin/lsb_release")) {
            Map<String, String> release = Distribution.fields(survey.osRelease());
            String id = release.getOrDefault("ID", "linux");
            String name = release.getOrDefault("NAME", "");
            facts.put("id", name.equalsIgnoreCase(id) ? name : Distribution.capitalized(id));
            facts.put("description", release.getOrDefault("PRETTY_NAME", "n/a"));
            facts.put("release", release.getOrDefault("VERSION_ID", "n/a"));
            facts.put("codename", release.getOrDefault("VERSION_CODENAME", "n/a"));
        }
        for (String fact : List.of("id", "description", "release", "codename")) {
            String value = own.get("DISTRIB_" + fact.toUpperCase(Locale.ROOT));
            if (value != null) facts.put(fact, value);
        }
        String release = facts.get("release");
        if (release != null) facts.put("major_release", release.replaceFirst("\\..*", ""));
        return facts;
    }

    private Map<String, Object> resolver() {
        Map<String, Object> facts = new TreeMap<>();
        List<String> servers = new ArrayList<>();
        for (String line : survey.lines("/etc/resolv.conf")) {
            List<String> words = Survey.words(line);
            if (words.size() < 2) continue;
            List<String> values = words.subList(1, words.size());
            switch (words.get(0)) {
                case "nameserver" -> servers.addAll(values);
                case "domain" -> facts.put("domain", values.get(0));
                case "search", "sortlist" -> facts.put(words.get(0), values);
                case "options" -> facts.put("options", options(values));
                default -> {}
            }
        }
        if (!servers.isEmpty()) facts.put("nameservers", servers);
        return facts;
    }

    private static Map<String, Object> options(List<String> words) {
        Map<String, Object> options = new LinkedHashMap<>();
        for (String word : words) {
            String[] pair = word.split(":", 2);
            options.put(pair[0], pair.length == 2 ? pair[1] : true);
        }
        return options;
    }

    private Map<String, Object> hostKeys() {
        Map<String, Object> facts = new TreeMap<>();
        for (String type : List.of("dsa", "rsa", "ecdsa", "ed25519")) {
            List<String> words = Survey.words(
                    survey.firstLine("/etc/ssh/ssh_host_" + type + "_key.pub").orElse(""));
            if (words.size() < 2) continue;
            facts.put("ssh_host_key_" + type + "_public", words.get(1));
            facts.put("ssh_host_key_" + type + "_public_keytype", words.get(0));
        }
        return facts;
    }
}
