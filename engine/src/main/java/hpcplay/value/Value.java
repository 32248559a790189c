package hpcplay.value;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Anything that a variable, an argument or a result can hold. */
public sealed interface Value {
    Value NONE = new None();
    Value OMIT = new Omit();
    Bool TRUE = new Bool(true);
    Bool FALSE = new Bool(false);
    Unknown UNKNOWN = new Unknown(Unknown.PLACEHOLDER);

    static Bool of(boolean value) {
        return value ? TRUE : FALSE;
    }

    static Int of(long value) {
        return new Int(BigInteger.valueOf(value));
    }

    static Text of(String value) {
        return new Text(value);
    }

    /** YAML's null, Python's None. */
    record None() implements Value {}

    record Bool(boolean value) implements Value {}

    record Int(BigInteger value) implements Value {}

    record Real(double value) implements Value {}

    /** Inert text: it is never evaluated, whatever it contains. */
    record Text(String value) implements Value {
        // Every key is compared, and a record's own methods are slow until they are compiled.
        @Override
        public boolean equals(Object other) {
            return other instanceof Text text && value.equals(text.value);
        }

        @Override
        public int hashCode() {
            return value.hashCode();
        }
    }

    /** A list. Nobody changes it once it is shared. */
    record Seq(List<Value> items) implements Value {
        public static final Seq EMPTY = new Seq(List.of());
    }

    /** A mapping in insertion order. Nobody changes it once it is shared; the map may be a lazy view. */
    record Dict(Map<Value, Value> entries) implements Value {
        public static final Dict EMPTY = new Dict(Map.of());

        public static Dict of(Map<String, ? extends Value> fields) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            fields.forEach((name, value) -> entries.put(new Text(name), value));
            return new Dict(entries);
        }

        public Optional<Value> get(String key) {
            return Optional.ofNullable(entries.get(new Text(key)));
        }

        /** A copy of the entries, with the keys as text. */
        public Map<String, Value> fields() {
            Map<String, Value> fields = new LinkedHashMap<>();
            entries.forEach((key, value) -> fields.put(PythonText.str(key), value));
            return fields;
        }
    }

    /** Jinja2 source that is yet to be evaluated. Only loaders make these, so text from a host never is one. */
    record Template(String source, Origin origin) implements Value {}

    /**
     * What a missing variable or key gives. Using it is an error, whose message is the reason and then the hint. Most
     * are only tested for, so the hint is worked out on demand.
     */
    record Undefined(String reason, Supplier<String> hint) implements Value {
        public Undefined(String reason) {
            this(reason, () -> "");
        }
    }

    /** Stands for "leave this argument out". */
    record Omit() implements Value {}

    /** Known only after apply. The preview is the text as far as it is known, with placeholders for the rest. */
    record Unknown(String preview) implements Value {
        public static final String PLACEHOLDER = "(known after apply)";
    }

    /** Marks a value that must reach no output. What is computed from it is secret too. */
    record Secret(Value revealed) implements Value {
        public static final String MASK = "(secret)";

        @Override
        public String toString() {
            return MASK;
        }
    }

    /** A {@code !vault} value, inside a secret. As with a template, only loaders make one, and evaluation opens it. */
    record Encrypted(Supplier<Text> decryption) implements Value {
        @Override
        public String toString() {
            return Secret.MASK;
        }
    }

    /** An object that exists only during evaluation, such as a macro, a loop or a value not yet computed. */
    non-sealed interface Transient extends Value {}
}
