package hpcplay.value;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Knows a password or token by where it stands in a URL, in a request's headers or in its body. */
public final class Logins {
    /** Digits and a slash after the colon are a port. */
    public static final Pattern IN_URL = Pattern.compile("://[^/@:\\[\\s]*+:(?!\\d++[/?#]|\\{\\{)[^@\\s]++@");

    private static final String WORD = "password|passwd|secret|token|api[-_]?key";
    private static final Pattern SETTING = Pattern.compile("(?i)(?:" + WORD + ")(?:=|\"\\s*+:)");
    private static final Pattern NAME = Pattern.compile("(?i)(?:" + WORD + "|authorization|cookie|auth)$");

    private Logins() {}

    /** The value, in which each text that holds one is secret. */
    public static Value marked(Value value) {
        if (value instanceof Value.Text text) {
            boolean holdsOne = IN_URL.matcher(text.value()).find()
                    || SETTING.matcher(text.value()).find();
            return holdsOne ? Values.secret(value) : value;
        }
        if (!(value instanceof Value.Dict mapping))
            return value instanceof Value.Seq ? Values.mapChildren(value, Logins::marked) : value;
        Map<Value, Value> entries = new LinkedHashMap<>(mapping.entries());
        entries.replaceAll((name, field) -> field instanceof Value.Text
                        && NAME.matcher(PythonText.str(name)).find()
                ? Values.secret(field)
                : marked(field));
        return new Value.Dict(entries);
    }
}
