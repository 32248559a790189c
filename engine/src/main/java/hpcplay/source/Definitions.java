package hpcplay.source;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Variables that know where each was set, and what it was before. Nobody changes them once they are shared. */
public final class Definitions extends AbstractMap<String, Value> {
    public record Definition(String name, Value value, Origin origin) {}

    /** Where a variable comes from that nobody wrote, such as {@code inventory_hostname}. */
    public static final Origin BUILT_IN = Origin.of("hpcplay itself");

    private final Map<String, Value> values = new LinkedHashMap<>();
    private final List<Definition> history = new ArrayList<>();

    public static Definitions of(Node.Mapping mapping) {
        Definitions definitions = new Definitions();
        for (Node.Entry entry : mapping.shadowed()) definitions.history.add(definition(entry));
        for (Node.Entry entry : mapping.entries()) definitions.add(definition(entry));
        return definitions;
    }

    public static Definitions of(Map<String, Value> variables, Origin origin) {
        Definitions definitions = new Definitions();
        variables.forEach((name, value) -> definitions.add(new Definition(name, value, origin)));
        return definitions;
    }

    public static Definitions copyOf(Map<String, Value> variables) {
        Definitions copy = new Definitions();
        copy.addAll(variables);
        return copy;
    }

    /** Every setting in a map of variables, the weakest first. */
    public static List<Definition> in(Map<String, Value> variables) {
        return variables instanceof Definitions known ? known.history : of(variables, BUILT_IN).history;
    }

    public void addAll(Map<String, Value> stronger) {
        if (stronger.isEmpty()) return;
        history.addAll(in(stronger));
        values.putAll(stronger);
    }

    /** The same places, with each value changed. */
    public Definitions map(UnaryOperator<Value> change) {
        Definitions changed = new Definitions();
        history.forEach(each -> changed.add(new Definition(each.name(), change.apply(each.value()), each.origin())));
        return changed;
    }

    private static Definition definition(Node.Entry entry) {
        return new Definition(entry.name(), entry.node().value(), entry.key().origin());
    }

    private void add(Definition definition) {
        history.add(definition);
        values.put(definition.name(), definition.value());
    }

    @Override
    public @Nullable Value get(Object name) {
        return values.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
        return values.containsKey(name);
    }

    @Override
    public Set<Map.Entry<String, Value>> entrySet() {
        return Collections.unmodifiableMap(values).entrySet();
    }
}
