package hpcplay.module.hpc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file in the syntax of slurm.conf, as anybody may have written it. Keys are found in any case, and are sorted. */
public record SlurmConf(List<Line> lines) {
    public static final String PATH = "/etc/slurm/slurm.conf";

    /** Prints "yes" if the host has a slurm.conf, other than the example that an RPM brings. */
    public static final Shell SAYS_IF_CONFIGURED = Shell.script("""
            as_packaged() { rpm -qf "$1" && ! rpm -Vf --noscripts "$1" | grep -q "^..5.* $1$"; } >/dev/null 2>&1
            [ ! -e /etc/slurm/slurm.conf ] || as_packaged /etc/slurm/slurm.conf || echo yes""");

    private static final Pattern PAIR = Pattern.compile("([\\w.]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(\\S++))");
    private static final Pattern ENTITY = Pattern.compile("(?i)NodeName|PartitionName|NodeSet|DownNodes|FrontendName");

    private static final String WITH_INCLUDES = """
            function show(file,    line, words, folder) {
              if (file in seen || ++files > 100) return
              seen[file]
              folder = file; sub(/[^\\/]*$/, "", folder)
              while ((getline line <file) > 0) {
                sub(/\\r$/, "", line)
                if (split(line, words) > 1 && tolower(words[1]) == "include")
                  show((words[2] ~ /^\\// ? "" : folder) words[2])
                else if (tolower(line) !~ /storagepass *=/) print line
              }
              close(file)
            }
            BEGIN { show(ARGV[1]) }""";

    /** Prints StateSaveLocation as the host's slurm.conf gives it, or nothing. */
    public static final Shell SAYS_STATE_FOLDER = Shell.script(
            "{} | sed -nE {} | tail -n 1",
            printing(Shell.script("{}", PATH)),
            "s/#.*//; s/^(.*\\s)?StateSaveLocation\\s*=\\s*\"?([^\"[:space:]]*).*/\\2/Ip");

    /** The first key tells what the line is about. */
    public record Line(String firstKey, Map<String, String> pairs) {
        /** The same for lines that differ only in spacing, comments and the order of their later keys. */
        public String text() {
            return pairs.entrySet().stream()
                    .sorted(Comparator.comparing(pair -> !pair.getKey().equals(firstKey)))
                    .map(pair -> pair.getKey() + "=" + pair.getValue())
                    .collect(joining(" "));
        }
    }

    /** A host's file, which has no lines if it is missing. */
    public record OnHost(String path) implements Observation<SlurmConf> {
        @Override
        public Shell script() {
            return printing(Shell.script("{}", path));
        }

        @Override
        public SlurmConf parse(Reply reply) {
            if (!reply.succeeded()) throw new HostFailure("cannot read " + path + ": " + reply.complaint());
            return SlurmConf.parse(reply.stdout());
        }
    }

    /** Prints the file with those that it includes, and without passwords. */
    public static Shell printing(Shell path) {
        return Shell.script("awk {} {}", WITH_INCLUDES, path);
    }

    public static SlurmConf parse(String text) {
        String joined = text.replaceAll("(?<!\\\\)#.*", "").replaceAll("(?<!\\\\)\\\\[ \\t]*\\r?\\n", "");
        return new SlurmConf(joined.lines().flatMap(line -> line(line).stream()).toList());
    }

    private static Optional<Line> line(String text) {
        List<MatchResult> found = PAIR.matcher(text).results().toList();
        Map<String, String> pairs = anyCase();
        for (MatchResult pair : found) {
            String value = Objects.requireNonNullElse(pair.group(2), pair.group(3));
            pairs.put(pair.group(1), value.replaceAll("\\\\(.)", "$1"));
        }
        return found.stream().findFirst().map(first -> new Line(first.group(1), pairs));
    }

    public static <T> Map<String, T> anyCase() {
        return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    /** The keys that concern the whole cluster. */
    public Map<String, String> settings() {
        Map<String, String> settings = anyCase();
        lines.stream()
                .filter(line -> !ENTITY.matcher(line.firstKey()).matches())
                .forEach(line -> settings.putAll(line.pairs()));
        return settings;
    }

    public Optional<String> setting(String key) {
        return Optional.ofNullable(settings().get(key));
    }

    public String stateFolder() {
        return setting("StateSaveLocation").orElse("/var/spool");
    }

    public String spoolFolder() {
        return setting("SlurmdSpoolDir").orElse("/var/spool/slurmd");
    }

    public String user() {
        return setting("SlurmUser").orElse("root");
    }

    /** Each controller's address by its name, the primary first. */
    public Map<String, String> controllers() {
        Map<String, String> controllers = new LinkedHashMap<>();
        for (Line line : lines) {
            Optional.ofNullable(line.pairs().get("SlurmctldHost")).ifPresent(host -> {
                String[] parts = host.split("[()]", -1);
                controllers.put(parts[0], parts[parts.length > 1 ? 1 : 0]);
            });
        }
        setting("ControlMachine")
                .ifPresent(name -> controllers.put(name, setting("ControlAddr").orElse(name)));
        setting("BackupController")
                .ifPresent(name -> controllers.put(name, setting("BackupAddr").orElse(name)));
        return controllers;
    }

    /** Each node's keys, however the lines group them. */
    public Map<String, Map<String, String>> nodes() {
        Map<String, Map<String, String>> nodes = new LinkedHashMap<>();
        entities("NodeName").forEach((folded, keys) -> {
            List<String> names = NodeSet.unfold(folded);
            List<String> addresses = NodeSet.unfold(keys.getOrDefault("NodeAddr", ""));
            for (int i = 0; i < names.size(); i++) {
                Map<String, String> node = anyCase();
                node.putAll(keys);
                if (keys.containsKey("NodeAddr") && addresses.size() == names.size())
                    node.put("NodeAddr", addresses.get(i));
                nodes.put(names.get(i), node);
            }
        });
        return nodes;
    }

    /** Each partition's keys. */
    public Map<String, Map<String, String>> partitions() {
        return entities("PartitionName");
    }

    /** The nodes that a partition's key {@code Nodes} stands for. */
    public Set<String> members(Map<String, String> partition) {
        Map<String, Map<String, String>> sets = entities("NodeSet");
        Set<String> members = new LinkedHashSet<>();
        for (String name : NodeSet.unfold(partition.getOrDefault("Nodes", ""))) {
            Map<String, String> set = sets.get(name);
            if (name.equalsIgnoreCase("ALL")) members.addAll(nodes().keySet());
            else if (set != null) members.addAll(nodesOf(set));
            else if (!name.isEmpty()) members.add(name);
        }
        return members;
    }

    private List<String> nodesOf(Map<String, String> set) {
        List<String> names = new ArrayList<>(set.containsKey("Nodes") ? NodeSet.unfold(set.get("Nodes")) : List.of());
        nodes().forEach((name, keys) -> {
            if (set.containsKey("Feature") && features(keys).contains(set.get("Feature"))) names.add(name);
        });
        return names;
    }

    public static List<String> features(Map<String, String> node) {
        return Stream.of(node.getOrDefault("Features", node.getOrDefault("Feature", ""))
                        .split(",", -1))
                .filter(feature -> !feature.isEmpty())
                .toList();
    }

    /** A node's cores, as Slurm works them out from whichever counts its line gives. */
    public static long cores(Map<String, String> node) {
        long coresPerSocket = count(node, "CoresPerSocket");
        long perSocket = coresPerSocket * count(node, "ThreadsPerCore");
        if (node.containsKey("SocketsPerBoard"))
            return count(node, "Boards") * count(node, "SocketsPerBoard") * coresPerSocket;
        if (node.containsKey("Sockets")) return count(node, "Sockets") * coresPerSocket;
        long cpus = count(node, node.containsKey("Procs") ? "Procs" : "CPUs");
        return (cpus % perSocket == 0 ? cpus / perSocket : count(node, "Boards")) * coresPerSocket;
    }

    /** A count that is left out is one. */
    public static long count(Map<String, String> node, String key) {
        String written = node.getOrDefault(key, "");
        return written.matches("0*[1-9]\\d{0,8}") ? Long.parseLong(written) : 1;
    }

    /** The lines of one kind by their names. One named DEFAULT gives its keys to those after it. */
    private Map<String, Map<String, String>> entities(String kind) {
        Map<String, Map<String, String>> entities = new LinkedHashMap<>();
        Map<String, String> defaults = anyCase();
        for (Line line : lines) {
            if (!line.firstKey().equalsIgnoreCase(kind)) continue;
            Map<String, String> keys = anyCase();
            keys.putAll(defaults);
            keys.putAll(line.pairs());
            String name = requireNonNull(keys.remove(kind));
            if (name.equalsIgnoreCase("DEFAULT")) defaults = keys;
            else entities.put(name, keys);
        }
        return entities;
    }
}
