package hpcplay.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a typo was meant to be. */
public final class Spelling {
    private static final int LONGEST_NAME = 200;

    private Spelling() {}

    /** "; did you mean 'x'?", to end a message with, or nothing if no name is close. */
    public static String suggestion(String typed, Collection<String> names) {
        return nearest(typed, names)
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    public static Optional<String> nearest(String typed, Collection<String> names) {
        return nearest(typed, names, Math.max(2, typed.length() / 3));
    }

    /** The same, within this many slips. */
    public static Optional<String> nearest(String typed, Collection<String> names, int tolerated) {
        if (typed.length() > LONGEST_NAME) return Optional.empty();
        String lower = typed.toLowerCase(Locale.ROOT);
        return names.stream()
                .filter(name -> Math.abs(name.length() - lower.length()) <= tolerated)
                .sorted()
                // Of two that are equally near, the longer: a letter is more often dropped than replaced.
                .min(Comparator.<String>comparingInt(name -> distance(lower, name))
                        .thenComparingInt(name -> -name.length()))
                .filter(name -> distance(lower, name) <= tolerated);
    }

    /** Edit distance, with a swap of two neighbours counted as one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
