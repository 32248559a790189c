package hpcplay.template.runtime;

import java.time.Instant;

/** Counts this thread's steps whose result the variables do not decide, such as a random number, the time or a file. */
public final class Chance {
    private static final ThreadLocal<long[]> TAKEN = ThreadLocal.withInitial(() -> new long[1]);

    private Chance() {}

    public static void take() {
        TAKEN.get()[0]++;
    }

    public static Instant now() {
        take();
        return Instant.now();
    }

    public static long taken() {
        return TAKEN.get()[0];
    }
}
