package hpcplay.transport;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What each server holds against us for refused logins. sshd counts 5 seconds for each, and past 15 turns the address
 * away, other people's logins included (PerSourcePenalties).
 */
final class Penalties {
    /** A second more than sshd's, whose clock counts whole seconds. */
    private static final Duration PER_REFUSAL = Duration.ofSeconds(6);

    private static final Duration TOLERATED = PER_REFUSAL.multipliedBy(2);

    private final Map<String, Instant> forgiven = new ConcurrentHashMap<>();

    void noteRefusal(String server, Instant now) {
        forgiven.compute(server, (name, old) -> (old == null || old.isBefore(now) ? now : old).plus(PER_REFUSAL));
    }

    /** How long to wait until one more refusal would do no harm. */
    Duration pause(String server, Instant now) {
        Duration excess =
                Duration.between(now, forgiven.getOrDefault(server, now)).minus(TOLERATED);
        return excess.isNegative() ? Duration.ZERO : excess;
    }
}
