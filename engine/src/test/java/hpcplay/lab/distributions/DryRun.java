package hpcplay.lab.distributions;

import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a dry run printed, read back as what it plans for each host. */
record DryRun(String output) {
    private static final Pattern HOSTS = Pattern.compile("on (\\S+):");

    /** The packages to install, each with its version, which is "(known after apply)" if no index has it. */
    Map<String, String> packages(String host) {
        Map<String, String> packages = new LinkedHashMap<>();
        matches(diffs(host), "~ package (\\S+): install (.*)")
                .forEach(line -> packages.put(line.group(1), line.group(2)));
        return packages;
    }

    /** The units to enable or start. One whose package is not there yet shows only as "may change". */
    List<String> services(String host) {
        Stream<Matcher> known = matches(diffs(host), "~ unit (\\S+): (?:enable|start|restart).*");
        Stream<Matcher> doubted =
                matches(output.lines(), "may change: \\[" + host + "].* the requested service (\\S+)");
        return Stream.concat(known, doubted)
                .map(line -> line.group(1).replaceFirst("\\.service$", ""))
                .distinct()
                .toList();
    }

    /** The commands to run. One that is given as a list has its words joined by spaces. */
    List<String> commands(String host) {
        return notes(host, "command").stream()
                .map(command -> command.startsWith("['") ? command.replaceAll("^\\['|']$|',|(?<= )'", "") : command)
                .toList();
    }

    /** The changes that are told in words, for a subject such as "kernel arguments" or "user slurm". */
    List<String> notes(String host, String subject) {
        return matches(diffs(host), "~ " + Pattern.quote(subject) + ": (.*)")
                .map(line -> line.group(1))
                .toList();
    }

    /** The lines that the run adds to a file; none if it leaves the file alone. */
    List<String> added(String host, String path) {
        List<String> added = new ArrayList<>();
        boolean inside = false;
        for (String line : diffs(host).toList()) {
            if (line.startsWith("+++ after: ")) inside = line.equals("+++ after: " + path);
            else if (inside && line.startsWith("+")) added.add(line.substring(1));
        }
        return added;
    }

    /** The lines of all diffs for the host. */
    Stream<String> diffs(String host) {
        List<String> lines = new ArrayList<>();
        boolean concerned = false;
        for (String line : output.lines().toList()) {
            Matcher hosts = HOSTS.matcher(line);
            if (hosts.matches()) concerned = NodeSet.unfold(hosts.group(1)).contains(host);
            else if (line.matches("(TASK|RUNNING HANDLER|PLAN|PLAY) .*")) concerned = false;
            else if (concerned) lines.add(line);
        }
        return lines.stream();
    }

    private static Stream<Matcher> matches(Stream<String> lines, String regex) {
        return lines.map(Pattern.compile(regex)::matcher).filter(Matcher::matches);
    }
}
