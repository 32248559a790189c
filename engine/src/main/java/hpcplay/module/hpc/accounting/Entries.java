package hpcplay.module.hpc.accounting;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Spelling;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Checks that the entries of {@code slurm_qos}, {@code slurm_accounts} and {@code cluster_users} share. */
final class Entries {
    private static final long LARGEST = Integer.MAX_VALUE - 1;
    private static final String NAME_RULE = "up to 64 letters, digits, '_', '.' and '-'";

    private Entries() {}

    /** Slurm keeps the names of accounts and QoS in lower case. */
    static String name(Fields fields) {
        return name(fields, "name");
    }

    static String name(Fields fields, String key) {
        if (!fields.text(key).matches("\\w[\\w.-]{0,63}") || fields.get(key) instanceof Value.Bool)
            throw fields.wrong(key, NAME_RULE);
        return fields.text(key).toLowerCase(Locale.ROOT);
    }

    /** slurmdbd puts a user's name into SQL as it is, and sacctmgr splits it at commas. */
    static boolean isUserName(String name) {
        return name.matches("\\w[\\w.@$-]*");
    }

    static Optional<Long> count(Fields fields, String key, long least) {
        return fields.find(key)
                .map(written -> Values.asLong(written)
                        .filter(number -> number >= least && number <= LARGEST && !(written instanceof Value.Bool))
                        .orElseThrow(() -> fields.wrong(key, "a whole number from " + least + " to " + LARGEST)));
    }

    /** The names under a key, each of which must be one that the variable declares. */
    static List<String> references(Fields fields, String key, String variable, List<String> known) {
        List<String> names = fields.words(key).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        for (String name : names) {
            if (known.contains(name)) continue;
            HostFailure wrong = fields.wrong(key, "declared in " + variable);
            throw new HostFailure(wrong.getMessage() + Spelling.suggestion(name, known));
        }
        return names;
    }

    /** The QoS that an account or user is restricted to; none means no restriction. */
    static List<String> restriction(Fields fields, List<String> known) {
        List<String> names = references(fields, "qos", "slurm_qos", known);
        if (names.isEmpty() && fields.find("qos").isPresent())
            throw fields.wrong("qos", "one QoS or more, or left out to allow all");
        return names;
    }

    static void refuseRepeats(String variable, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) throw new HostFailure(variable + " names '" + name + "' twice");
        }
    }
}
