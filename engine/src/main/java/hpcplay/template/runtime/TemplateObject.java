package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.util.Optional;

/** A value with behaviour of its own, such as a loop, a macro or a date. */
public interface TemplateObject extends Value.Transient {
    String typeName();

    default Optional<Value> attribute(String name) {
        return Optional.empty();
    }

    /** What stands for it in text and in a template's result. */
    default Value asData() {
        throw new Problem("a " + typeName() + " is not a value that can be written or stored");
    }
}
