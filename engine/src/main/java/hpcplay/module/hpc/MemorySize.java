package hpcplay.module.hpc;

import hpcplay.value.PythonText;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory as {@code --mem} takes them: megabytes, or a number with M, G or T. */
public final class MemorySize {
    private static final Pattern SIZE = Pattern.compile("(?i)([1-9]\\d{0,8}) ?(?:([MGT])(?:i?B)?)?");

    private MemorySize() {}

    public static Optional<Long> megabytes(String text) {
        Matcher parts = SIZE.matcher(text);
        if (!parts.matches()) return Optional.empty();
        int steps = parts.group(2) == null ? 0 : "MGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT));
        return Optional.of(Long.parseLong(parts.group(1)) << (10 * steps));
    }

    /** In megabytes; empty if the key is not given. */
    public static Optional<Long> read(Fields fields, String key) {
        return fields.find(key)
                .map(written -> megabytes(PythonText.str(written))
                        .orElseThrow(() -> fields.wrong(key, "a whole size above zero, such as 500M or 16G")));
    }
}
