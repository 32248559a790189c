package hpcplay.template.eval;

import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Operators;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import java.util.List;
import java.util.Optional;

/** The {@code loop} variable. */
final class Loop implements Invocable {
    private final List<Value> items;
    private final int depth;
    private final Invocable recursion;
    private int index;
    private Value lastSeen = Value.OMIT;

    Loop(List<Value> items, int depth, Invocable recursion) {
        this.items = items;
        this.depth = depth;
        this.recursion = recursion;
    }

    void moveTo(int next) {
        index = next;
    }

    @Override
    public String typeName() {
        return "loop";
    }

    @Override
    public Value invoke(Arguments arguments) {
        return recursion.invoke(arguments);
    }

    @Override
    public Optional<Value> attribute(String name) {
        int left = items.size() - index - 1;
        return Optional.ofNullable(
                switch (name) {
                    case "index" -> Value.of(index + 1);
                    case "index0" -> Value.of(index);
                    case "revindex" -> Value.of(left + 1);
                    case "revindex0" -> Value.of(left);
                    case "length" -> Value.of(items.size());
                    case "first" -> Value.of(index == 0);
                    case "last" -> Value.of(left == 0);
                    case "depth" -> Value.of(depth + 1);
                    case "depth0" -> Value.of(depth);
                    case "previtem" -> index == 0 ? null : items.get(index - 1);
                    case "nextitem" -> left == 0 ? null : items.get(index + 1);
                    case "cycle" -> (Invocable) this::cycle;
                    case "changed" -> (Invocable) this::changed;
                    default -> null;
                });
    }

    private Value cycle(Arguments arguments) {
        if (arguments.positional().isEmpty()) throw new Problem("loop.cycle needs the values to cycle through");
        return arguments.positional().get(index % arguments.positional().size());
    }

    private Value changed(Arguments arguments) {
        Value previous = lastSeen;
        lastSeen = new Seq(arguments.positional());
        return Operators.binary("!=", previous, lastSeen);
    }
}
