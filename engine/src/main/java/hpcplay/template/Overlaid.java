package hpcplay.template;

import hpcplay.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Variables with a few more on top. */
record Overlaid(Map<String, Value> top, Variables below) implements Variables {
    @Override
    public Optional<Value> find(String name) {
        return Optional.ofNullable(top.get(name)).or(() -> below.find(name));
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(below.names());
        names.addAll(new TreeSet<>(top.keySet()));
        return names;
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return below.hostsMatching(pattern);
    }

    @Override
    public <T> T reachOut(Supplier<T> lookup) {
        return below.reachOut(lookup);
    }
}
