package hpcplay.template.runtime;

import java.util.function.Supplier;

/** The bounds that turn a runaway template into a quick error. */
public final class Limits {
    public static final int MAX_ITEMS = 1_000_000;
    public static final int MAX_CHARACTERS = 32 << 20;
    public static final int MAX_CHARACTERS_IN_DATA = 256 << 20;
    public static final int MAX_DEPTH = 100;

    public static final int MAX_BITS = 14_000;

    // By thread, because one evaluation passes through many hosts' scopes by way of hostvars.
    private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

    private Limits() {}

    public static int items(double count) {
        if (count > MAX_ITEMS) throw new Problem("the list would have more than " + MAX_ITEMS + " items");
        return (int) count;
    }

    public static int characters(double count) {
        if (count > MAX_CHARACTERS) throw new Problem("the text would be over " + (MAX_CHARACTERS >> 20) + " MiB");
        return (int) count;
    }

    public static void bits(double count) {
        if (count > MAX_BITS) throw new Problem("the number would have more than " + MAX_BITS + " bits");
    }

    /** Runs one level of a recursion: through variables, macros, included files or nested data. */
    public static <T> T nested(Supplier<T> level) {
        int[] depth = DEPTH.get();
        try {
            if (++depth[0] > MAX_DEPTH) {
                throw new Problem("more than " + MAX_DEPTH + " levels of nesting; does something refer to itself?");
            }
            return level.get();
        } finally {
            depth[0]--;
        }
    }
}
