package hpcplay.transport;

import java.time.Instant;
import java.util.Optional;

/**
 * A script for the host's {@code sh}. Without a payload, its standard input is empty.
 *
 * @param repeatable whether it changes nothing, and so may be sent again if its reply is lost
 */
public record Request(
        Shell script, Optional<Payload> stdin, Optional<Instant> deadline, boolean repeatable, OutputLimit limit) {
    public Request(Shell script, Optional<Payload> stdin, Optional<Instant> deadline) {
        this(script, stdin, deadline, false, OutputLimit.LARGEST);
    }

    public static Request of(Shell script) {
        return new Request(script, Optional.empty(), Optional.empty());
    }

    public Request asRepeatable() {
        return new Request(script, stdin, deadline, true, limit);
    }

    public Request keeping(OutputLimit other) {
        return new Request(script, stdin, deadline, repeatable, other);
    }
}
