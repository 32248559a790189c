package hpcplay.value;

import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Unknown;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Conversions, and walks over nested values. */
public final class Values {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("([-+]?\\d{1,18})(\\.0*)?");

    private Values() {}

    /** Converts plain Java data: null, booleans, numbers, strings, collections, maps and values. */
    public static Value from(@Nullable Object data) {
        if (data == null) return Value.NONE;
        if (data instanceof Value value) return value;
        if (data instanceof String text) return new Text(text);
        if (data instanceof Boolean flag) return Value.of(flag);
        if (data instanceof BigInteger number) return new Int(number);
        if (data instanceof Double number) return new Real(number);
        if (data instanceof Number number) return Value.of(number.longValue());
        if (data instanceof Collection<?> items) {
            return new Seq(items.stream().map(Values::from).toList());
        }
        if (data instanceof Map<?, ?> map) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(from(key), from(value)));
            return new Dict(entries);
        }
        throw new IllegalArgumentException("not plain data: " + data.getClass());
    }

    /** Reads a boolean as module parameters and keywords spell it; empty if it is no such spelling. */
    public static Optional<Boolean> asBoolean(Value value) {
        if (value instanceof Bool flag) return Optional.of(flag.value());
        return switch (PythonText.str(value).strip().toLowerCase(Locale.ROOT)) {
            case "y", "yes", "on", "true", "t", "1", "1.0" -> Optional.of(true);
            case "n", "no", "off", "false", "f", "0", "0.0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    /** Reads a whole number, also from text; empty if it is none or does not fit. */
    public static Optional<Long> asLong(Value value) {
        String text = PythonText.str(value).strip();
        Matcher number = WHOLE_NUMBER.matcher(text);
        return number.matches() ? Optional.of(Long.parseLong(number.group(1))) : Optional.empty();
    }

    public static Value secret(Value value) {
        return value instanceof Secret ? value : new Secret(value);
    }

    /** Marks a value from an encrypted file. Null and switches stay open: they tell little, and steer much. */
    public static Value decrypted(Value value) {
        return value instanceof Value.None || value instanceof Bool ? value : secret(value);
    }

    public static boolean containsSecret(Value value) {
        return !Plain.isKnown(value) && contains(value, Secret.class::isInstance);
    }

    public static boolean containsUnknown(Value value) {
        return !Plain.isKnown(value) && contains(value, Unknown.class::isInstance);
    }

    /** Whether the value, or anything nested in it, matches. */
    public static boolean contains(Value value, Predicate<Value> wanted) {
        if (wanted.test(value)) return true;
        if (value instanceof Secret secret) return contains(secret.revealed(), wanted);
        if (value instanceof Seq seq) return seq.items().stream().anyMatch(item -> contains(item, wanted));
        return value instanceof Dict dict && dict.entries().values().stream().anyMatch(item -> contains(item, wanted));
    }

    /** Drops every secret mark. The caller answers for where the result goes. */
    public static Value reveal(Value value) {
        if (Plain.isKnown(value)) return value;
        return value instanceof Secret secret ? reveal(secret.revealed()) : mapChildren(value, Values::reveal);
    }

    /** Applies the function to a list's items or a mapping's values; any other value is returned as it is. */
    public static Value mapChildren(Value value, UnaryOperator<Value> function) {
        if (value instanceof Seq seq) {
            return new Seq(seq.items().stream().map(function).toList());
        }
        if (value instanceof Dict dict) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            dict.entries().forEach((key, item) -> entries.put(key, function.apply(item)));
            return new Dict(entries);
        }
        return value;
    }
}
