package hpcplay.module.hpc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a running daemon needs before it follows a new slurm.conf. */
enum ConfigChange {
    NONE,
    RECONFIGURE,
    RESTART;

    private static final Pattern ALWAYS = Pattern.compile(
            "slurm(ctl)?dport|auth(alt)?types?|credtype|slurmd?user|slurmdspooldir|slurm(ctl)?dpidfile|clustername");

    // Until 23.11 a reconfigure kept the process, and with it the plugins that it had loaded and slurmd's log.
    private static final Pattern BEFORE_23_11 = Pattern.compile(".*(type|types|plugin|plugins)|selecttypeparameters"
            + "|accountingstorage(enforce|host|port|tres)"
            + "|slurmctldhost|slurmctldparameters|maxjobcount|statesavelocation|plugindir|slurmdlogfile");

    static ConfigChange between(String loaded, String wanted, SlurmVersion slurm) {
        if (loaded.equals(wanted)) return NONE;
        if (nodesNeedRestart(NodeTable.parse(loaded), NodeTable.parse(wanted), slurm)) return RESTART;
        Map<String, List<String>> before = linesByKey(loaded);
        Map<String, List<String>> after = linesByKey(wanted);
        boolean restart = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(key -> !before.getOrDefault(key, List.of()).equals(after.getOrDefault(key, List.of())))
                .anyMatch(key -> needsRestart(key, slurm));
        return restart ? RESTART : RECONFIGURE;
    }

    /** From 23.11, a slurmd that cannot load a new plugin carries on with the old one, and tells nobody. */
    static boolean pluginsDiffer(String loaded, String wanted) {
        Map<String, String> before = SlurmConf.parse(loaded).settings();
        Map<String, String> after = SlurmConf.parse(wanted).settings();
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .anyMatch(key -> key.matches("(?i).*(types?|plugins?|plugindir)")
                        && !Objects.equals(before.get(key), after.get(key)));
    }

    private static boolean nodesNeedRestart(NodeTable before, NodeTable after, SlurmVersion slurm) {
        // A controller that still runs on the old count drains a worker that reports the new one.
        if (!before.sameGres(after)) return true;
        // On 22.05, a reconfigure that finds another set of nodes kills the controller.
        return !slurm.atLeast("24.11") && !before.sameButForFeatures(after);
    }

    private static boolean needsRestart(String key, SlurmVersion slurm) {
        // An included file could hold anything.
        if (key.equals("include")) return true;
        return ALWAYS.matcher(key).matches()
                || (!slurm.atLeast("23.11") && BEFORE_23_11.matcher(key).matches());
    }

    private static Map<String, List<String>> linesByKey(String config) {
        Map<String, List<String>> lines = new HashMap<>();
        config.lines().map(String::strip).filter(line -> !line.startsWith("#")).forEach(line -> {
            String[] keyAndRest = line.split("[=\\s]+", 2);
            lines.computeIfAbsent(keyAndRest[0].toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                    .add(keyAndRest[keyAndRest.length - 1]);
        });
        return lines;
    }
}
