package hpcplay.template.eval;

import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.template.syntax.Expression;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Undefined;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A macro, with the scope in which it was defined. */
record Macro(Expression.MacroOf definition, Frame closure, Interpreter interpreter) implements Invocable {
    @Override
    public String typeName() {
        return "macro";
    }

    @Override
    public Value invoke(Arguments arguments) {
        Frame frame = closure.child();
        Deque<Value> positional = new ArrayDeque<>(arguments.positional());
        Map<String, Value> keywords = new LinkedHashMap<>(arguments.keywords());
        for (Expression.Parameter parameter : definition.parameters()) {
            Value given = positional.isEmpty() ? keywords.remove(parameter.name()) : positional.remove();
            frame.set(parameter.name(), given == null ? fallback(parameter, frame) : given);
        }
        Value caller = keywords.remove("caller");
        if (caller != null) frame.set("caller", caller);
        if (!positional.isEmpty() && !mentions("varargs")) throw mistake("is given too many arguments");
        if (!keywords.isEmpty() && !mentions("kwargs")) {
            throw mistake("has no parameter '" + keywords.keySet().iterator().next() + "'");
        }
        frame.set("varargs", Types.tuple(List.copyOf(positional)));
        frame.set("kwargs", Containers.changeable(Dict.of(keywords)));
        return interpreter.capture(definition.body(), frame);
    }

    private Value fallback(Expression.Parameter parameter, Frame frame) {
        return parameter
                .fallback()
                .map(expression -> interpreter.evaluate(expression, frame))
                .orElseGet(() -> new Undefined("the macro's parameter '" + parameter.name() + "' was not given"));
    }

    private boolean mentions(String name) {
        return closure.source().text().contains(name);
    }

    private Problem mistake(String problem) {
        return new Problem("the macro '" + definition.name() + "' " + problem);
    }
}
