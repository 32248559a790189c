package hpcplay.template.runtime;

import hpcplay.source.Spelling;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A table of functions of one kind, such as the filters, and the dispatcher through which each is called. */
public final class Library {
    private static final List<String> PREFIXES = List.of("ansible.builtin.", "ansible.legacy.");

    /** A function's body. It returns a value, or plain Java data as {@link Values#from} reads it. */
    public interface Body {
        Object apply(Call call);
    }

    private record Definition(List<String> parameters, Body body) {}

    private final String kind;
    private final Map<String, Definition> definitions;
    private final List<String> collections;

    public Library(String kind) {
        this(kind, new HashMap<>(), List.of());
    }

    private Library(String kind, Map<String, Definition> definitions, List<String> collections) {
        this.kind = kind;
        this.definitions = definitions;
        this.collections = collections;
    }

    /** The same table, in which what is added also gets its full name in each of these Ansible collections. */
    public Library from(String... collections) {
        return new Library(kind, definitions, List.of(collections));
    }

    /** Adds a function. Both its names and its parameters are separated by spaces. */
    public void add(String names, String parameters, Body body) {
        List<String> parameterNames = parameters.isEmpty() ? List.of() : List.of(parameters.split(" ", -1));
        Definition definition = new Definition(parameterNames, body);
        for (String name : names.split(" ", -1)) {
            definitions.put(name, definition);
            for (String collection : collections) definitions.put(collection + "." + name, definition);
        }
    }

    public void add(String names, Body body) {
        add(names, "", body);
    }

    public Set<String> names() {
        return new TreeSet<>(definitions.keySet());
    }

    public boolean has(String name) {
        return definitions.containsKey(shortName(name));
    }

    /** The message for a name that this library lacks. */
    public String unknown(String name) {
        return "unknown " + kind + " '" + name + "'" + Spelling.suggestion(shortName(name), definitions.keySet());
    }

    public Value call(String name, Value subject, Arguments arguments, Environment environment) {
        Definition definition = definitions.get(shortName(name));
        if (definition == null) throw new Problem(unknown(name));
        Call call = new Call(Broken.check(subject), environment);
        return call.apply(kind + " '" + name + "'", () -> {
            Budget.step();
            call.bind(definition.parameters(), arguments);
            Object result = definition.body().apply(call);
            if (result instanceof Collection<?> made) Budget.spend(Work.STEP, Limits.items(made.size()));
            return Values.from(result);
        });
    }

    public static String shortName(String name) {
        for (String prefix : PREFIXES) {
            if (name.startsWith(prefix)) return name.substring(prefix.length());
        }
        return name;
    }
}
