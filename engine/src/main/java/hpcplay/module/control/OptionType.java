package hpcplay.module.control;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.source.InputException;
import hpcplay.source.ShellWords;
import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The types of an argument specification. Like Ansible's, each takes whatever can be converted to it. */
enum OptionType {
    BITS,
    BOOL,
    BYTES,
    DICT,
    FLOAT,
    INT,
    JSON,
    JSONARG,
    LIST,
    PATH,
    RAW,
    STR;

    private static final String NUMBER = "[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?";

    static OptionType named(String name) {
        return Stream.of(values())
                .filter(type -> type.written().equals(name))
                .findFirst()
                .orElseThrow(() -> new HostFailure("the specification has the unknown type '" + name + "'; use one of "
                        + Stream.of(values()).map(OptionType::written).collect(joining(", "))));
    }

    String written() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The value as this type, with its secret marks; empty if it cannot be one. */
    Optional<Value> convert(Value value) {
        if (value instanceof Value.Secret secret)
            return convert(secret.revealed()).map(Values::secret);
        Optional<Value> same = Optional.of(value);
        String text = PythonText.str(value).strip();
        boolean container = value instanceof Value.Seq || value instanceof Value.Dict;
        return switch (this) {
            case RAW -> same;
            case STR, PATH -> Optional.of(Value.of(value instanceof Value.None ? "" : PythonText.str(value)));
            case BOOL -> Values.asBoolean(value).map(Value::of);
            case INT ->
                value instanceof Value.Bool || value instanceof Value.Int
                        ? same
                        : Values.asLong(value).map(Value::of);
            case FLOAT ->
                value instanceof Value.Bool || value instanceof Value.Real
                        ? same
                        : same.filter(unused -> text.matches(NUMBER))
                                .map(unused -> new Value.Real(Double.parseDouble(text)));
            case BYTES -> same.filter(unused -> text.matches("\\d*\\.?\\d+ *([KMGTPEZYkmgtpezy]B?|[Bb])?"));
            case BITS -> same.filter(unused -> text.matches("\\d*\\.?\\d+ *([KMGTPEZYkmgtpezy]b?|[Bb])?"));
            case JSON, JSONARG -> same.filter(unused -> container || value instanceof Value.Text);
            case LIST -> asList(value);
            case DICT -> value instanceof Value.Text ? parseMapping(text) : same.filter(Value.Dict.class::isInstance);
        };
    }

    /** A mapping's entries, each secret if the whole is. */
    static Optional<Map<String, Value>> fields(Value value) {
        if (value instanceof Value.Secret secret) return fields(Values.mapChildren(secret.revealed(), Values::secret));
        return value instanceof Value.Dict dict ? Optional.of(dict.fields()) : Optional.empty();
    }

    /** A list's items, each secret if the whole is; or else the value alone. */
    static List<Value> items(Value value) {
        if (value instanceof Value.Secret secret)
            return items(secret.revealed()).stream().map(Values::secret).toList();
        return value instanceof Value.Seq list ? list.items() : List.of(value);
    }

    private static Optional<Value> asList(Value value) {
        if (value instanceof Value.Seq) return Optional.of(value);
        if (value instanceof Value.Dict || value instanceof Value.None) return Optional.empty();
        return Optional.of(Values.from(List.of(PythonText.str(value).split(",", -1))));
    }

    private static Optional<Value> parseMapping(String text) {
        if (text.startsWith("{")) {
            try {
                return Optional.of(Yaml.parseData(text, "an argument")).filter(Value.Dict.class::isInstance);
            } catch (InputException e) {
                return Optional.empty();
            }
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String word : ShellWords.split(text.replace(',', ' ')).orElse(List.of())) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2) return Optional.empty();
            pairs.put(pair[0], pair[1]);
        }
        return pairs.isEmpty() ? Optional.empty() : Optional.of(Values.from(pairs));
    }
}
