package hpcplay.module.firewall;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a rule would do to those that ufw has. Only ufw knows which spellings mean one rule, so it is asked. */
record UfwTrial(List<String> words) implements Observation<UfwTrial.Verdict> {
    enum Verdict {
        NOTHING,
        ADDS,
        /** It removes or replaces a rule. */
        ALTERS
    }

    private static final String TRIAL = "== trial";

    @Override
    public Shell script() {
        return Shell.script(
                "cat /etc/ufw/user.rules /etc/ufw/user6.rules && echo {} && LC_ALL=C ufw --dry-run {}", TRIAL, words);
    }

    @Override
    public Verdict parse(Reply reply) {
        if (!reply.succeeded()) {
            String problem = "ufw " + String.join(" ", words) + ": " + reply.complaint();
            boolean missing = !reply.stdout().contains(TRIAL) || problem.contains("Could not find a profile");
            throw missing ? HostFailure.missing(problem) : new HostFailure(problem);
        }
        String[] parts = reply.stdout().split("(?m)^" + TRIAL + "$", 2);
        Map<Boolean, List<String>> kept = rulesByVersion(parts[0]);
        Verdict verdict = Verdict.NOTHING;
        for (var tried : rulesByVersion(parts[1]).entrySet()) {
            List<String> before = kept.getOrDefault(tried.getKey(), List.of());
            if (!tried.getValue().containsAll(before)) return Verdict.ALTERS;
            if (!tried.getValue().equals(before)) verdict = Verdict.ADDS;
        }
        return verdict;
    }

    /** For IPv6 (true) and IPv4, the rules of the last table that is printed. A table that stays as it is may not be. */
    private static Map<Boolean, List<String>> rulesByVersion(String tables) {
        Map<Boolean, List<String>> rules = new TreeMap<>();
        for (String table : tables.split("(?m)^\\*filter$", -1)) {
            if (!table.contains("-user-input")) continue;
            rules.put(
                    table.contains(":ufw6-"),
                    table.lines().filter(line -> line.startsWith("### tuple")).toList());
        }
        return rules;
    }
}
