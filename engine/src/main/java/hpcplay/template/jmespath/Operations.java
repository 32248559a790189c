package hpcplay.template.jmespath;

import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a query's operators do. On a value of the wrong kind, they give null. */
final class Operations {
    private final Inspector inspector;

    Operations(Inspector inspector) {
        this.inspector = inspector;
    }

    String type(Value value) {
        Value opened = inspector.open(value);
        if (opened instanceof None) return "null";
        if (opened instanceof Bool) return "boolean";
        if (Types.isNumber(opened)) return "number";
        if (opened instanceof Text) return "string";
        if (opened instanceof Seq) return "array";
        if (opened instanceof Dict) return "object";
        return opened instanceof QueryFunctions.Reference ? "&expression" : Types.name(opened);
    }

    boolean isNull(Value value) {
        return inspector.open(value) instanceof None;
    }

    /** Unlike in Python, zero is true. */
    boolean isTrue(Value value) {
        return type(value).equals("number") || inspector.truth(value);
    }

    Value field(Value value, Value name) {
        return inspector.open(value) instanceof Dict dict ? dict.entries().getOrDefault(name, Value.NONE) : Value.NONE;
    }

    Value values(Value value) {
        return inspector.open(value) instanceof Dict dict
                ? new Seq(List.copyOf(dict.entries().values()))
                : Value.NONE;
    }

    Value index(Value value, Value index) {
        if (!(inspector.open(value) instanceof Seq list)) return Value.NONE;
        int place = inspector.integer(index);
        if (place < 0) place += list.items().size();
        return place >= 0 && place < list.items().size() ? list.items().get(place) : Value.NONE;
    }

    Value slice(Value value, Value start, Value stop, Value step) {
        return inspector.open(value) instanceof Seq list ? Members.slice(list, start, stop, step) : Value.NONE;
    }

    Value flatten(Value value) {
        return onItems(value, items -> items.flatMap(item -> inspector.oneOrMany(item).stream()));
    }

    Value filter(Value value, UnaryOperator<Value> condition) {
        return onItems(value, items -> items.filter(item -> isTrue(condition.apply(item))));
    }

    Value project(Value value, UnaryOperator<Value> each) {
        return onItems(value, items -> items.map(each).filter(result -> !isNull(result)));
    }

    Value compare(String operator, Value left, Value right) {
        if (operator.equals("==") || operator.equals("!="))
            return Value.of(equal(left, right) == operator.equals("=="));
        if (!Stream.of(left, right).map(this::type).allMatch(List.of("number", "string")::contains)) return Value.NONE;
        if (!type(left).equals(type(right)))
            throw new Problem(
                    "cannot compare a number with a string; write a number in `backticks`, or use to_number()");
        return Value.of(Comparison.holds(operator, left, right, inspector));
    }

    private boolean equal(Value left, Value right) {
        return type(left).equals(type(right)) && Comparison.equal(left, right, inspector);
    }

    private Value onItems(Value value, UnaryOperator<Stream<Value>> change) {
        if (!(inspector.open(value) instanceof Seq list)) return Value.NONE;
        List<Value> items =
                change.apply(list.items().stream()).limit(Limits.MAX_ITEMS + 1L).toList();
        Limits.items(items.size());
        return new Seq(items);
    }
}
