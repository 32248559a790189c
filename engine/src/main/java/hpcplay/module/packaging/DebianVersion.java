package hpcplay.module.packaging;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The order of Debian's versions, as deb-version(7) gives it. */
final class DebianVersion {
    private static final Pattern FORM = Pattern.compile("^(?:(\\d+):)?(.*?)(?:-([^-]*))?$");
    private static final Pattern RUN = Pattern.compile("(\\D*)(\\d*)");

    private DebianVersion() {}

    static int compare(String one, String other) {
        return Arrays.compare(parts(one), parts(other), DebianVersion::comparePart);
    }

    /** The epoch, the upstream version and the revision. */
    private static String[] parts(String version) {
        MatchResult parts = FORM.matcher(version).results().findFirst().orElseThrow();
        return IntStream.rangeClosed(1, 3)
                .mapToObj(i -> Objects.requireNonNullElse(parts.group(i), ""))
                .toArray(String[]::new);
    }

    private static int comparePart(String one, String other) {
        List<MatchResult> left = RUN.matcher(one).results().toList();
        List<MatchResult> right = RUN.matcher(other).results().toList();
        // Each list ends with an empty run, which stands for all that are missing.
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            MatchResult a = left.get(Math.min(i, left.size() - 1));
            MatchResult b = right.get(Math.min(i, right.size() - 1));
            int order = Arrays.compare(weights(a.group(1)), weights(b.group(1)));
            if (order == 0) order = new BigInteger("0" + a.group(2)).compareTo(new BigInteger("0" + b.group(2)));
            if (order != 0) return order;
        }
        return 0;
    }

    /** A tilde comes before the end of the text, and letters before other signs. */
    private static int[] weights(String text) {
        IntStream signs = text.chars().map(sign -> sign == '~' ? -1 : Character.isLetter(sign) ? sign : sign + 256);
        return IntStream.concat(signs, IntStream.of(0)).toArray();
    }
}
