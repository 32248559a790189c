package hpcplay.module.hpc.accounting;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * An account's place in the cluster's tree, or a user's place in an account.
 *
 * @param parent the account above it; empty for the root
 */
record Association(Key key, String parent, String fairshare, Allowance own) {
    static final String ROOT = "root";

    /** The user is empty for an account, and the partition unless the association holds for one alone. */
    record Key(String account, String user, String partition) {
        static Key ofAccount(String account) {
            return new Key(account, "", "");
        }

        static Key ofUser(String user, String account) {
            return new Key(account, user, "");
        }
    }

    /** The QoS that jobs may name, and the one that they get otherwise. Each is inherited where it is empty. */
    record Allowance(Set<String> qos, String preferred) {
        static final Allowance INHERITED = new Allowance(Set.of(), "");

        Allowance {
            qos = Collections.unmodifiableSet(new TreeSet<>(qos));
        }

        /** The first is the default. */
        static Allowance only(List<String> qos) {
            return qos.isEmpty() ? INHERITED : new Allowance(Set.copyOf(qos), qos.get(0));
        }

        List<String> settings() {
            return List.of("qos=" + String.join(",", qos), "defaultqos=" + (preferred.isEmpty() ? "-1" : preferred));
        }

        /** A new association inherits whatever it is not given. */
        List<String> settingsWhenNew() {
            return equals(INHERITED) ? List.of() : settings();
        }

        String shown() {
            return (qos.isEmpty() ? "inherited" : String.join(",", qos))
                    + (preferred.isEmpty() ? "" : " (default " + preferred + ")");
        }

        /** The words that end the description of a new association. */
        String shownWhenNew() {
            return equals(INHERITED) ? "" : ", QoS " + shown();
        }
    }

    Association with(Allowance other) {
        return new Association(key, parent, fairshare, other);
    }
}
