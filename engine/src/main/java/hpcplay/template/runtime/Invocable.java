package hpcplay.template.runtime;

import hpcplay.value.Value;

/** A value that can be called: a macro, a global function or an object's method. */
@FunctionalInterface
public interface Invocable extends TemplateObject {
    Value invoke(Arguments arguments);

    @Override
    default String typeName() {
        return "function";
    }
}
