package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.util.List;
import java.util.Map;

/** What a call passes. */
public record Arguments(List<Value> positional, Map<String, Value> keywords) {
    public static Arguments of(Value... positional) {
        return new Arguments(List.of(positional), Map.of());
    }
}
