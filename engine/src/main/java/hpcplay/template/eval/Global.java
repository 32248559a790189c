package hpcplay.template.eval;

import hpcplay.template.builtin.Builtins;
import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Environment;
import hpcplay.template.runtime.Invocable;
import hpcplay.value.Value;

/** A global function such as {@code range}, before it is called. */
record Global(String name, Environment environment) implements Invocable {
    @Override
    public Value invoke(Arguments arguments) {
        return Builtins.GLOBALS.call(name, Value.NONE, arguments, environment);
    }
}
