package hpcplay.transport;

import java.time.Instant;
import java.util.Optional;

/** A script for the host's {@code sh}. Without a payload, its standard input is empty. */
public record Request(Shell script, Optional<Payload> stdin, Optional<Instant> deadline) {
    public static Request of(Shell script) {
        return new Request(script, Optional.empty(), Optional.empty());
    }
}
