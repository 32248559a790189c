package hpcplay.module.packaging;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A version of a Python package, ordered as PEP 440 has it. A local part, after {@code +}, is left out.
 *
 * @param release the epoch, then the numbers between the dots
 * @param suffix what orders versions of one release: its stage and that stage's number, then post and dev
 */
record PythonVersion(List<Long> release, List<Long> suffix) {
    private static final Pattern FORM =
            Pattern.compile("v?(?:(?<epoch>\\d{1,18})!)?(?<release>\\d{1,18}(?:\\.\\d{1,18})*)"
                    + "(?:[-_.]?(?<stage>a|b|rc)[-_.]?(?<pre>\\d{1,18}))?(?:[-_.]?post(?<post>\\d{1,18}))?"
                    + "(?:[-_.]?dev(?<dev>\\d{1,18}))?(?:\\+[\\w.-]+)?");
    private static final List<String> STAGES = List.of("a", "b", "rc");

    static Optional<PythonVersion> parse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) return Optional.empty();
        List<Long> release = new ArrayList<>(List.of(number(parts, "epoch", 0)));
        Stream.of(parts.group("release").split("\\.")).map(Long::valueOf).forEach(release::add);
        boolean onlyDev = parts.group("dev") != null && parts.group("post") == null;
        long stage = parts.group("stage") != null ? STAGES.indexOf(parts.group("stage")) : onlyDev ? -1 : STAGES.size();
        List<Long> suffix = List.of(
                stage, number(parts, "pre", 0), number(parts, "post", -1), number(parts, "dev", Long.MAX_VALUE));
        return Optional.of(new PythonVersion(List.copyOf(release), suffix));
    }

    int compare(PythonVersion other) {
        int order = compare(release, other.release, Math.max(release.size(), other.release.size()));
        return order != 0 ? order : compare(suffix, other.suffix, suffix.size());
    }

    /** Whether it starts with the other's release, less so many of that one's last numbers. */
    boolean startsWith(PythonVersion other, int dropped) {
        return compare(release, other.release, other.release.size() - dropped) == 0;
    }

    private static int compare(List<Long> one, List<Long> other, int places) {
        for (int i = 0; i < places; i++) {
            int order = Long.compare(i < one.size() ? one.get(i) : 0, i < other.size() ? other.get(i) : 0);
            if (order != 0) return order;
        }
        return 0;
    }

    private static long number(Matcher parts, String group, long fallback) {
        return parts.group(group) == null ? fallback : Long.parseLong(parts.group(group));
    }
}
