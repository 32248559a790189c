package hpcplay.source;

import hpcplay.value.Logins;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;

/** Marks the secrets in variables that are shown without having been used, where only names and shapes can tell. */
public final class Masking {
    private Masking() {}

    public static Value of(String name, Value value) {
        boolean isNumber = value instanceof Value.Int || value instanceof Value.Real;
        if (Inputs.isNamedSecret(name, isNumber ? Value.of(PythonText.str(value)) : value)) return Values.secret(value);
        if (value instanceof Value.Dict dict) {
            Map<Value, Value> entries = new LinkedHashMap<>(dict.entries());
            entries.replaceAll((key, field) -> of(PythonText.str(key), field));
            return Logins.marked(new Value.Dict(entries));
        }
        if (value instanceof Value.Template template)
            return Logins.marked(Value.of(template.source())) instanceof Value.Secret ? Values.secret(value) : value;
        return value instanceof Value.Seq ? Values.mapChildren(value, item -> of(name, item)) : Logins.marked(value);
    }
}
