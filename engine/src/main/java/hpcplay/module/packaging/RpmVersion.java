package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import java.math.BigInteger;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code [epoch:]version[-release]}. A part that is left out is empty. */
record RpmVersion(String epoch, String version, String release) {
    private static final Pattern FORM = Pattern.compile("(?:(\\d+):)?(.*?)(?:-([^-]*))?");
    private static final Pattern SEGMENT = Pattern.compile("\\d+|[A-Za-z]+|[~^]");

    /** The kinds of segment, from the oldest. */
    private enum Kind {
        TILDE,
        END,
        CARET,
        LETTERS,
        NUMBER
    }

    static RpmVersion parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) throw new HostFailure("'" + text + "' is not a version");
        return new RpmVersion(
                Objects.requireNonNullElse(parts.group(1), ""),
                parts.group(2),
                Objects.requireNonNullElse(parts.group(3), ""));
    }

    String epochOrZero() {
        return epoch.isEmpty() ? "0" : epoch;
    }

    /** Compares as rpm does a dependency: a missing epoch is 0, and a missing release equals any. */
    int compare(RpmVersion other) {
        int order = compare(epochOrZero(), other.epochOrZero());
        if (order == 0) order = compare(version, other.version);
        return order != 0 || release.isEmpty() || other.release.isEmpty() ? order : compare(release, other.release);
    }

    private static int compare(String left, String right) {
        Matcher lefts = SEGMENT.matcher(left);
        Matcher rights = SEGMENT.matcher(right);
        while (true) {
            String one = lefts.find() ? lefts.group() : "";
            String other = rights.find() ? rights.group() : "";
            int order = kind(one).compareTo(kind(other));
            if (order != 0 || one.isEmpty()) return order;
            order = kind(one) == Kind.NUMBER
                    ? new BigInteger(one).compareTo(new BigInteger(other))
                    : one.compareTo(other);
            if (order != 0) return order;
        }
    }

    private static Kind kind(String segment) {
        return switch (segment) {
            case "" -> Kind.END;
            case "~" -> Kind.TILDE;
            case "^" -> Kind.CARET;
            default -> Character.isDigit(segment.charAt(0)) ? Kind.NUMBER : Kind.LETTERS;
        };
    }

    @Override
    public String toString() {
        return (epochOrZero().equals("0") ? "" : epoch + ":") + version + (release.isEmpty() ? "" : "-" + release);
    }
}
