package hpcplay.host.file;

import java.util.Optional;

/** A time to give to a file: seconds since 1970, or else the moment of the change. */
public record Timestamp(Optional<Long> seconds) {
    public static final Timestamp NOW = new Timestamp(Optional.empty());

    /** As {@code touch -d} takes it. */
    @Override
    public String toString() {
        return seconds.map(second -> "@" + second).orElse("now");
    }
}
