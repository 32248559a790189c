package hpcplay.template.runtime;

import hpcplay.source.Spelling;
import hpcplay.value.Value;
import hpcplay.value.Value.None;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of a filter, test, method or lookup: its subject, and its arguments by parameter name. */
public final class Call extends Inspector {
    private final Value subject;
    private final Environment environment;
    private final Map<String, Value> named = new HashMap<>();
    private final List<Value> rest = new ArrayList<>();
    private final Map<String, Value> keywords = new LinkedHashMap<>();

    Call(Value subject, Environment environment) {
        this.subject = subject;
        this.environment = environment;
    }

    /** Among the parameters, {@code *} takes further positional arguments and {@code **} further keywords. */
    void bind(List<String> parameters, Arguments arguments) {
        int index = 0;
        for (Value value : arguments.positional()) {
            String parameter = index < parameters.size() ? parameters.get(index) : "**";
            if (parameter.equals("**")) throw new Problem("too many arguments; it takes " + index);
            if (parameter.equals("*")) rest.add(value);
            else named.put(parameters.get(index++), value);
        }
        arguments.keywords().forEach((name, value) -> {
            if (parameters.contains(name)) {
                if (named.put(name, value) != null) throw new Problem("'" + name + "' is given twice");
            } else if (parameters.contains("**")) {
                keywords.put(name, value);
            } else {
                throw new Problem("unknown argument '" + name + "'" + Spelling.suggestion(name, parameters));
            }
        });
    }

    public Environment environment() {
        return environment;
    }

    /** The value before the bar or the dot, with its marks. */
    public Value subject() {
        return subject;
    }

    public Value opened() {
        return open(subject);
    }

    public String str() {
        return str(subject);
    }

    public String text() {
        return text(subject);
    }

    public List<Value> items() {
        return items(subject);
    }

    public Map<Value, Value> entries() {
        return entries(subject);
    }

    public List<Value> rest() {
        return rest;
    }

    public Map<String, Value> keywords() {
        return keywords;
    }

    public Value required(String name) {
        return given(name).orElseThrow(() -> new Problem("the argument '" + name + "' is missing"));
    }

    public Optional<Value> given(String name) {
        return Optional.ofNullable(named.get(name));
    }

    /** An argument for which none means the same as leaving it out. */
    public Optional<Value> option(String name) {
        return given(name).filter(value -> !(value instanceof None));
    }

    public String text(String name) {
        return text(required(name));
    }

    public String text(String name, String fallback) {
        return option(name).map(this::text).orElse(fallback);
    }

    public int integer(String name, int fallback) {
        return option(name).map(this::integer).orElse(fallback);
    }

    public boolean flag(String name, boolean fallback) {
        return option(name).map(this::truth).orElse(fallback);
    }
}
