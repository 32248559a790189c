package hpcplay.playbook;

import hpcplay.template.Variables;
import hpcplay.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Maps of variables, weakest first, that are searched and never merged. */
public record Layers(List<Map<String, Value>> maps) implements Variables {
    @Override
    public Optional<Value> find(String name) {
        for (int i = maps.size() - 1; i >= 0; i--) {
            Value value = maps.get(i).get(name);
            if (value != null) return Optional.of(value);
        }
        return Optional.empty();
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        maps.forEach(map -> names.addAll(map.keySet()));
        return names;
    }
}
