package hpcplay.cli;

import static java.util.Objects.requireNonNull;

import hpcplay.inventory.HostRanges;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code init} that name machines, and the inventory that they make. */
final class NewInventory {
    private static final String HOSTS = "HOSTS";
    /** Slurm's ranges have commas too. */
    private static final String BETWEEN_HOSTS = "[,\\s]+(?![\\d,-]*])";

    private static final Pattern ENTRY = Pattern.compile("([\\w.\\[\\]:,-]+)(?:=([\\w.\\[\\]:,-]+))?");

    @Option(names = "--head", paramLabel = HOSTS, description = "The Slurm controller; a second host is its backup.")
    private List<String> head = new ArrayList<>();

    @Option(names = "--workers", paramLabel = HOSTS, description = "The machines that run jobs.")
    private List<String> workers = new ArrayList<>();

    @Option(names = "--login", paramLabel = HOSTS, description = "Where users log in and submit jobs.")
    private List<String> login = new ArrayList<>();

    @Option(names = "--storage", paramLabel = "HOST", description = "Serves /home and the other shares.")
    private List<String> storage = new ArrayList<>();

    @Option(names = "--accounting", paramLabel = "HOST", description = "Records jobs, and enforces accounts and QoS.")
    private List<String> accounting = new ArrayList<>();

    @Option(names = "--monitoring", paramLabel = "HOST", description = "Keeps graphs of every node.")
    private List<String> monitoring = new ArrayList<>();

    @Option(names = "--determined", paramLabel = "HOST", description = "The admin node of Determined.")
    private List<String> determined = new ArrayList<>();

    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            description = "The account to log in as, if not your own.")
    private @Nullable String user;

    @Option(
            names = {"--private-key", "--key-file"},
            paramLabel = "FILE",
            description = "The key to log in with.")
    private @Nullable Path key;

    /** The inventory's text; empty if no option was given. */
    Optional<String> text() {
        Map<String, List<String>> given = groups();
        if (given.values().stream().allMatch(List::isEmpty) && user == null && key == null) return Optional.empty();
        if (head.isEmpty() || workers.isEmpty())
            throw new UsageException("a cluster needs both --head and --workers; one machine may be in both");
        StringBuilder text = new StringBuilder(
                "# The cluster's machines. Each needs sshd, and an account that is root or may use sudo.\n");
        Map<String, String> addresses = new HashMap<>();
        given.forEach((group, words) -> {
            if (!words.isEmpty()) text.append("\n[" + group + "]\n" + lines(group, words, addresses));
        });
        List<String> unused = given.keySet().stream()
                .filter(group -> requireNonNull(given.get(group)).isEmpty())
                .toList();
        if (!unused.isEmpty())
            text.append("\n# Each of these groups would switch a feature on: " + String.join(", ", unused) + ".\n");
        text.append("\n[all:vars]\n");
        if (user != null) text.append(setting("ansible_user", user));
        if (key != null) text.append(setting("ansible_ssh_private_key_file", existingKey(key)));
        return Optional.of(text.toString());
    }

    private Map<String, List<String>> groups() {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        groups.put("head", head);
        groups.put("workers", workers);
        groups.put("login", login);
        groups.put("storage", storage);
        groups.put("accounting", accounting);
        groups.put("monitoring", monitoring);
        groups.put("determined", determined);
        return groups;
    }

    private static String lines(String group, List<String> words, Map<String, String> addresses) {
        Origin origin = Origin.of("--" + group);
        List<String> lines = new ArrayList<>();
        for (String word : String.join(",", words).strip().split(BETWEEN_HOSTS, -1)) {
            Matcher entry = ENTRY.matcher(word);
            if (!entry.matches())
                throw new UsageException(origin + ": '" + word
                        + "' names no host; write as in node01, 'node[01-34]' or 'node[01-03]=10.0.0.[11-13]'");
            List<String> names = HostRanges.namesIn(entry.group(1), origin);
            if (entry.group(2) == null) lines.addAll(HostRanges.written(names));
            else lines.addAll(withAddresses(names, HostRanges.namesIn(entry.group(2), origin), origin, addresses));
        }
        return String.join("\n", lines) + "\n";
    }

    private static List<String> withAddresses(
            List<String> names, List<String> given, Origin origin, Map<String, String> addresses) {
        if (names.size() != given.size())
            throw new UsageException("%s: %s cannot have %d addresses; give each host one"
                    .formatted(origin, NodeSet.fold(names), given.size()));
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String earlier = addresses.put(names.get(i), given.get(i));
            if (earlier != null && !earlier.equals(given.get(i)))
                throw new UsageException(
                        "%s: %s already has the address %s; give it only one".formatted(origin, names.get(i), earlier));
            lines.add(names.get(i) + " ansible_host=" + given.get(i));
        }
        return lines;
    }

    private static String existingKey(Path key) {
        if (key.startsWith("~")) return key.toString();
        if (!Files.isRegularFile(key)) throw new UsageException("--private-key: there is no file '" + key + "'");
        return key.toAbsolutePath().normalize().toString();
    }

    /** An inventory reads a bare value as a Python literal if it can, and any value as a template. */
    private static String setting(String name, String value) {
        if (value.isBlank() || value.matches("(?s).*(\\{[{%#]|\\p{Cntrl}).*"))
            throw new UsageException("'" + value + "' cannot be written as " + name + "; set it in group_vars/all.yml");
        return name + "=" + (value.matches("[a-z/~][\\w./@-]*") ? value : PythonText.repr(Value.of(value))) + "\n";
    }
}
