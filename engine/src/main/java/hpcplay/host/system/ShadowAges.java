package hpcplay.host.system;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

/** The limits in days of an account's entry in /etc/shadow. The answer is empty if we cannot read the entry. */
public record ShadowAges(String user) implements Observation<Optional<Map<ShadowAges.Limit, Long>>> {
    /** The value of a limit that is not set. */
    public static final long NONE = -1;

    private static final int FIRST_FIELD = 3;

    /** In the order of the entry's fields. */
    public enum Limit {
        MINDAYS,
        MAXDAYS,
        WARNDAYS,
        INACTIVE,
        EXPIREDATE
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Getent.lookUp("shadow", user);
    }

    @Override
    public Optional<Map<Limit, Long>> parse(Reply reply) {
        return Getent.fields(reply, 9).map(fields -> {
            Map<Limit, Long> limits = new EnumMap<>(Limit.class);
            Iterator<String> next = fields.listIterator(FIRST_FIELD);
            for (Limit limit : Limit.values()) {
                String days = next.next();
                limits.put(limit, days.matches("\\d{1,18}") ? Long.parseLong(days) : NONE);
            }
            return limits;
        });
    }
}
