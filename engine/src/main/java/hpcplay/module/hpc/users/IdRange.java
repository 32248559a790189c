package hpcplay.module.hpc.users;

import java.util.Optional;

/** Subordinate ids, which a user's rootless containers run under. */
record IdRange(long first, long count) {
    /** The range on a line of /etc/subuid or /etc/subgid. */
    static Optional<IdRange> onLine(String line) {
        String[] fields = line.split(":", -1);
        return line.matches("[^:#]+(:\\d{1,10}){2}")
                ? Optional.of(new IdRange(Long.parseLong(fields[1]), Long.parseLong(fields[2])))
                : Optional.empty();
    }

    /** A line names its user by name or by uid. */
    static boolean isOwnedBy(String line, Ledger.Member user) {
        return line.startsWith(user.name() + ":") || line.startsWith(user.uid() + ":");
    }

    boolean overlaps(IdRange other) {
        return first < other.first + other.count && other.first < first + count;
    }

    String lineFor(String user) {
        return user + ":" + first + ":" + count;
    }
}
