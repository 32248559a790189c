package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Parameter;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Typed access to a mapping. A null counts as not given. */
public final class Fields {
    private final String subject;
    private final Map<String, Value> values;

    /** The subject names the mapping in messages. */
    public Fields(String subject, Value mapping) {
        if (!(mapping instanceof Value.Dict dict)) {
            throw new HostFailure(subject + " must be a mapping, not " + PythonText.repr(mapping));
        }
        this.subject = subject;
        this.values = dict.fields();
    }

    public static Parameter<Map<String, Value>> mapping(String name, String help) {
        return Parameter.of(
                name,
                help,
                "a mapping",
                value -> value instanceof Value.Dict dict ? Optional.of(dict.fields()) : Optional.empty());
    }

    public static Parameter<List<Value>> sequence(String name, String help) {
        return Parameter.of(
                name,
                help,
                "a list",
                value -> value instanceof Value.Seq seq ? Optional.of(seq.items()) : Optional.empty());
    }

    /** Builds a mapping from names and plain data in turn, keeping their order. */
    public static Value of(Object... namesAndData) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < namesAndData.length; i += 2) entries.put(namesAndData[i], namesAndData[i + 1]);
        return Values.from(entries);
    }

    public List<String> names() {
        return List.copyOf(values.keySet());
    }

    public Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !(value instanceof Value.None));
    }

    public Value get(String name) {
        return find(name).orElseThrow(() -> new HostFailure(subject + " needs '" + name + "'"));
    }

    public String text(String name) {
        return PythonText.str(get(name));
    }

    public long number(String name) {
        return Values.asLong(get(name)).orElseThrow(() -> wrong(name, "a whole number"));
    }

    /** False if not given. */
    public boolean flag(String name) {
        return Values.asBoolean(find(name).orElse(Value.FALSE)).orElseThrow(() -> wrong(name, "true or false"));
    }

    public List<Value> items(String name) {
        if (get(name) instanceof Value.Seq seq) return seq.items();
        throw wrong(name, "a list");
    }

    public List<String> texts(String name) {
        return items(name).stream().map(PythonText::str).toList();
    }

    /** A list of names, which may also be written as one text with commas. Empty if not given. */
    public List<String> words(String name) {
        if (find(name).isEmpty()) return List.of();
        if (get(name) instanceof Value.Seq) return texts(name);
        return Stream.of(text(name).split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** The owner is the variable that the mapping is an entry of. */
    public void refuseOtherKeys(String owner, List<String> keys) {
        for (String key : names()) {
            if (!keys.contains(key)) {
                String suggestion = Spelling.suggestion(key, keys);
                throw new HostFailure(owner + " has no key '" + key + "'"
                        + (suggestion.isEmpty() ? "; it takes " + String.join(", ", keys) : suggestion));
            }
        }
    }

    public HostFailure wrong(String name, String expected) {
        return new HostFailure(
                "%s: '%s' must be %s, not %s".formatted(subject, name, expected, PythonText.repr(get(name))));
    }
}
