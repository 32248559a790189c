package hpcplay.template.runtime;

import hpcplay.template.TemplateException;
import hpcplay.value.Value;

/** An item of a list or mapping whose template failed. That is an error only if the item is used. */
public record Broken(TemplateException error) implements Value.Transient {
    /** Throws the error if the value is broken. */
    public static Value check(Value value) {
        if (value instanceof Broken broken) throw broken.error();
        return value;
    }
}
