package hpcplay.template.eval;

import hpcplay.template.runtime.TemplateObject;
import hpcplay.value.Value;

/** The setting {@code ansible_managed}. It becomes a template, so it has a type that no task can give a variable. */
public record ManagedFormat(String value) implements TemplateObject {
    @Override
    public String typeName() {
        return "setting";
    }

    @Override
    public Value asData() {
        return Value.of(value);
    }
}
