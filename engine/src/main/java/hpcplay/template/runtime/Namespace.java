package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.util.Map;
import java.util.Optional;

/** A set of names: what {@code namespace()} makes, and what {@code import} gives. */
public record Namespace(Map<String, Value> names) implements TemplateObject {
    @Override
    public String typeName() {
        return "namespace";
    }

    @Override
    public Optional<Value> attribute(String name) {
        return Optional.ofNullable(names.get(name));
    }
}
