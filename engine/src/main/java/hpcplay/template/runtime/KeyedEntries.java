package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;

/** The entries of a lazy map that has its own {@code keySet} and {@code get}; each is fetched when it is reached. */
public final class KeyedEntries extends AbstractSet<Map.Entry<Value, Value>> {
    private final Map<Value, Value> map;

    public KeyedEntries(Map<Value, Value> map) {
        this.map = map;
    }

    @Override
    public Iterator<Map.Entry<Value, Value>> iterator() {
        return map.keySet().stream()
                .map(key -> Map.entry(key, Objects.requireNonNull(map.get(key))))
                .iterator();
    }

    @Override
    public int size() {
        return map.keySet().size();
    }
}
