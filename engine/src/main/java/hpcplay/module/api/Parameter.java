package hpcplay.module.api;

import hpcplay.host.HostFailure;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One parameter of a module, declared once.
 *
 * @param expected what a value must be, for messages
 * @param reader gives nothing for a value that is not as expected
 */
public record Parameter<T>(
        String name,
        String help,
        String expected,
        Function<Value, Optional<T>> reader,
        List<String> choices,
        List<String> aliases,
        Optional<T> fallback,
        Set<Trait> traits) {

    public enum Trait {
        REQUIRED,
        /** Its value is secret wherever it came from. */
        SECRET,
        /** Its value is secret in a task that has {@code vtype: password}. */
        SECRET_BY_TYPE,
        /** The module takes a value that is unknown in a dry run. For any other, the task "may change". */
        MAY_BE_UNKNOWN,
        /** The module gets it as written, with its templates. */
        UNEVALUATED,
        /** Its text is evaluated as an expression, so it must be written in the task and not computed. */
        EXPRESSION
    }

    public static <T> Parameter<T> of(String name, String help, String expected, Function<Value, Optional<T>> reader) {
        return new Parameter<>(name, help, expected, reader, List.of(), List.of(), Optional.empty(), Set.of());
    }

    public static Parameter<String> text(String name, String help) {
        return of(name, help, "text", value -> Optional.of(PythonText.str(value)));
    }

    public static Parameter<Boolean> bool(String name, String help) {
        return of(name, help, "true or false", Values::asBoolean);
    }

    public static Parameter<Long> integer(String name, String help) {
        return of(name, help, "a whole number", Values::asLong);
    }

    /** A list, or one text with commas between its entries. */
    public static Parameter<List<String>> list(String name, String help) {
        return of(name, help, "a list", value -> {
            if (value instanceof Value.Dict) return Optional.empty();
            if (value instanceof Value.Seq seq) {
                return Optional.of(seq.items().stream().map(PythonText::str).toList());
            }
            return Optional.of(Arrays.stream(PythonText.str(value).split(","))
                    .map(String::strip)
                    .filter(entry -> !entry.isEmpty())
                    .toList());
        });
    }

    /** Any value, as it is. */
    public static Parameter<Value> any(String name, String help) {
        return of(name, help, "any value", Optional::of);
    }

    /** One of the enum's constants, written in lower case. */
    public static <E extends Enum<E>> Parameter<E> choice(String name, Class<E> type, String help) {
        Map<String, E> byName = new LinkedHashMap<>();
        EnumSet.allOf(type).forEach(constant -> byName.put(constant.name().toLowerCase(Locale.ROOT), constant));
        return choice(name, byName, help);
    }

    /** One of these words, as it is. */
    public static Parameter<String> oneOf(String name, String help, String... words) {
        return choice(name, Arrays.stream(words).collect(Collectors.toMap(word -> word, word -> word)), help);
    }

    /** One of the map's keys. YAML's booleans count as "yes" and "no". */
    public static <T> Parameter<T> choice(String name, Map<String, T> byName, String help) {
        List<String> choices = byName.keySet().stream().sorted().toList();
        Function<Value, Optional<T>> reader = value -> Optional.ofNullable(
                byName.get(value instanceof Value.Bool flag ? (flag.value() ? "yes" : "no") : PythonText.str(value)));
        String expected = "one of " + String.join(", ", choices);
        return new Parameter<>(name, help, expected, reader, choices, List.of(), Optional.empty(), Set.of());
    }

    public Parameter<T> aliases(String... names) {
        return new Parameter<>(name, help, expected, reader, choices, List.of(names), fallback, traits);
    }

    public Parameter<T> orElse(T value) {
        return new Parameter<>(name, help, expected, reader, choices, aliases, Optional.of(value), traits);
    }

    public Parameter<T> required() {
        return with(Trait.REQUIRED);
    }

    public Parameter<T> with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Parameter<>(name, help, expected, reader, choices, aliases, fallback, more);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    boolean isCalled(String written) {
        return name.equals(written) || aliases.contains(written);
    }

    T read(Value value) {
        return reader.apply(Values.reveal(value)).orElseThrow(() -> new HostFailure(complaint(value)));
    }

    String complaint(Value value) {
        String shown = PythonText.repr(is(Trait.SECRET) ? Values.secret(value) : value);
        return "%s must be %s, not %s%s"
                .formatted(
                        name.equals(ModuleSpec.FREE_FORM) ? "this" : "'" + name + "'",
                        expected,
                        shown,
                        Spelling.suggestion(PythonText.str(value), choices));
    }
}
