package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a user or a group may be called and numbered. */
final class Names {
    /** Lower ones are the system's. */
    static final long LOWEST_UID = 1000;

    private static final long NOBODY = 65534;
    private static final long FIRST_CHOSEN_GID = 70000;
    private static final int CHOSEN_GIDS = 30000;
    private static final int TRIES = 8;

    private Names() {}

    static String of(Fields entry) {
        if (!(entry.get("name") instanceof Value.Text text)) throw entry.wrong("name", "text, in quotes if need be");
        return checked(text.value(), "the name");
    }

    /** A directory's names may be longer than local ones, and have a domain or spaces. */
    static String checked(String name, String subject) {
        if (name.matches("(?!\\d+$)\\w([\\w.@ -]{0,253}[\\w.-])?")) return name;
        throw new HostFailure("%s %s must be made of letters, digits, '_', '.' and '-', and not be a number"
                .formatted(subject, PythonText.repr(Value.of(name))));
    }

    static boolean canBeLocal(String name) {
        return name.matches("\\w[\\w.-]{0,31}");
    }

    static boolean isOrdinary(long uid) {
        return uid >= LOWEST_UID && uid != NOBODY;
    }

    static Optional<Long> id(Fields entry, String key, long lowest) {
        if (entry.find(key).isEmpty()) return Optional.empty();
        long id = entry.number(key);
        if (id >= lowest && id <= Integer.MAX_VALUE && id != NOBODY && id != NOBODY + 1) return Optional.of(id);
        throw entry.wrong(key, "from " + lowest + " to " + Integer.MAX_VALUE + ", and neither 65534 nor 65535");
    }

    /**
     * The ids to try for a new group. They follow from its name, so they depend on no order and on no --limit, and a
     * cluster that is built anew over old files has the same. They lie above what groupadd and systemd give out.
     */
    static List<Long> gidsFor(String group) {
        return IntStream.range(0, TRIES)
                .mapToObj(step -> FIRST_CHOSEN_GID + Math.floorMod((long) group.hashCode() + step * 7919L, CHOSEN_GIDS))
                .toList();
    }
}
