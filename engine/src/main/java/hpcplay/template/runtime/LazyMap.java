package hpcplay.template.runtime;

import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.Value;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts each value of a shared mapping when it is first read, and copies the mapping before the first change. */
final class LazyMap extends AbstractMap<Value, Value> {
    private final Map<Value, Value> source;
    private final UnaryOperator<Value> convert;
    private final Map<Object, Value> converted = new HashMap<>();
    private @Nullable Map<Value, Value> changed;

    LazyMap(Map<Value, Value> source, UnaryOperator<Value> convert) {
        this.source = source;
        this.convert = convert;
    }

    @Override
    public @Nullable Value get(Object key) {
        if (changed != null) return changed.get(key);
        if (!converted.containsKey(key)) {

            Value raw = source.get(key);
            if (raw != null) converted.put(key, convert.apply(raw));
        }
        return converted.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        return (changed == null ? source : changed).containsKey(key);
    }

    @Override
    public int size() {
        return (changed == null ? source : changed).size();
    }

    @Override
    public Set<Value> keySet() {
        return Collections.unmodifiableSet((changed == null ? source : changed).keySet());
    }

    @Override
    public Set<Entry<Value, Value>> entrySet() {
        return new KeyedEntries(this);
    }

    @Override
    public @Nullable Value put(Value key, Value value) {
        Budget.spend(Work.VALUE_MADE, 1);
        return copy().put(Budget.hold(key), Budget.hold(value));
    }

    @Override
    public @Nullable Value remove(Object key) {
        return copy().remove(key);
    }

    @Override
    public void clear() {
        changed = new LinkedHashMap<>();
    }

    private Map<Value, Value> copy() {
        if (changed == null) changed = new LinkedHashMap<>(this);
        return changed;
    }
}
