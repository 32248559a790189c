package hpcplay.run;

import hpcplay.inventory.HostPattern;
import hpcplay.playbook.Layers;
import hpcplay.playbook.Scope;
import hpcplay.template.Templar;
import hpcplay.template.Variables;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The variables that an expression sees. {@code hostvars} and {@code vars} are not listed, as each would hold itself. */
record Visible(Layers layers, HostvarsView hostvars, Scope scope) implements Variables {
    Visible with(Map<String, Value> more) {
        List<Map<String, Value>> longer = new ArrayList<>(layers.maps());
        longer.add(more);
        return new Visible(new Layers(longer), hostvars, scope);
    }

    @Override
    public Optional<Value> find(String name) {
        return switch (name) {
            case "hostvars" -> Optional.of(new Value.Dict(hostvars));
            case "vars" -> Optional.of(new Templar(this, scope.searchPath()).view());
            default -> layers.find(name);
        };
    }

    @Override
    public Set<String> names() {
        return layers.names();
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return new HostPattern(pattern, Origin.of("inventory_hostnames"))
                .select(hostvars.inventory(), (origin, problem) -> {});
    }
}
