package hpcplay.module.hpc;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time limit in one of Slurm's spellings.
 *
 * @param text as it was written, in upper case
 * @param minutes rounded up, as Slurm stores it; {@link Long#MAX_VALUE} for no limit
 */
public record TimeLimit(String text, long minutes) {
    public static final TimeLimit NONE = new TimeLimit("INFINITE", Long.MAX_VALUE);

    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,7})(?::([0-5]?\\d))?(?::([0-5]?\\d))?");
    private static final BigInteger ONE_HOUR_IN_BASE_60 = BigInteger.valueOf(3600);

    public static Optional<TimeLimit> parse(String text) {
        if (text.matches("(?i)infinite|unlimited"))
            return Optional.of(new TimeLimit(text.toUpperCase(Locale.ROOT), NONE.minutes));
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) return Optional.empty();
        // Without days, one or two numbers start with minutes.
        boolean startsWithHours = parts.group(1) != null || parts.group(4) != null;
        long seconds = startsWithHours
                ? ((number(parts, 1) * 24 + number(parts, 2)) * 60 + number(parts, 3)) * 60 + number(parts, 4)
                : number(parts, 2) * 60 + number(parts, 3);
        return seconds == 0 ? Optional.empty() : Optional.of(new TimeLimit(text, (seconds + 59) / 60));
    }

    /** Empty if the key is not given. */
    public static Optional<TimeLimit> read(Fields fields, String key) {
        return fields.find(key).map(written -> {
            if (mayBeBase60(written)) {
                throw fields.wrong(key, "in quotes, because YAML reads a bare 12:00:00 as the number 43200");
            }
            return parse(PythonText.str(written))
                    .orElseThrow(() -> fields.wrong(
                            key, "a time above zero, such as '90' (minutes), '12:00:00', '7-00:00:00' or 'infinite'"));
        });
    }

    public static Optional<TimeLimit> of(Value written) {
        return mayBeBase60(written) ? Optional.empty() : parse(PythonText.str(written));
    }

    private static boolean mayBeBase60(Value written) {
        return written instanceof Value.Int number && number.value().compareTo(ONE_HOUR_IN_BASE_60) >= 0;
    }

    private static long number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }
}
