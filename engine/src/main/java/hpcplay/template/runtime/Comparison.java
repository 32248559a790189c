package hpcplay.template.runtime;

import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Values;
import java.math.BigDecimal;
import java.util.List;

/** Python's equality, order and membership. */
public final class Comparison {
    private Comparison() {}

    /** Applies {@code ==}, {@code <}, {@code in} and their kin. */
    public static boolean holds(String operator, Value left, Value right, Inspector inspector) {
        return switch (operator) {
            case "==" -> equal(left, right, inspector);
            case "!=" -> !equal(left, right, inspector);
            case "in" -> contains(right, left, inspector);
            case "not in" -> !contains(right, left, inspector);
            default -> orderHolds(operator, compare(left, right, inspector));
        };
    }

    public static boolean orderHolds(String operator, int order) {
        return switch (operator) {
            case "<", "lt" -> order < 0;
            case "<=", "le" -> order <= 0;
            case ">", "gt" -> order > 0;
            case ">=", "ge" -> order >= 0;
            case "==", "=", "eq" -> order == 0;
            case "!=", "<>", "ne" -> order != 0;
            default -> throw new Problem("unknown operator '" + operator + "'; use <, <=, >, >=, == or !=");
        };
    }

    public static boolean equal(Value left, Value right, Inspector inspector) {
        Value a = inspector.open(left);
        Value b = inspector.open(right);
        if (Types.isWhole(a) && Types.isWhole(b)) return Types.whole(a).equals(Types.whole(b));
        if (Types.isNumber(a) && Types.isNumber(b)) return Types.real(a) == Types.real(b);
        if (a instanceof Seq x && b instanceof Seq y) {
            return x.items().size() == y.items().size()
                    && firstDifference(x, y, inspector) == x.items().size();
        }
        if (a instanceof Dict x && b instanceof Dict y) {
            return x.entries().keySet().equals(y.entries().keySet())
                    && x.entries().entrySet().stream()
                            .allMatch(entry -> equal(
                                    entry.getValue(), y.entries().getOrDefault(entry.getKey(), Value.NONE), inspector));
        }
        return a.equals(b);
    }

    public static int compare(Value left, Value right, Inspector inspector) {
        Value a = inspector.open(left);
        Value b = inspector.open(right);
        if (Types.isWhole(a) && Types.isWhole(b)) return Types.whole(a).compareTo(Types.whole(b));
        // Adding zero turns -0.0 into 0.0.
        if (Types.isNumber(a) && Types.isNumber(b)) return Double.compare(Types.real(a) + 0.0, Types.real(b) + 0.0);
        if (a instanceof Text x && b instanceof Text y) return x.value().compareTo(y.value());
        if (a instanceof Moment x && b instanceof Moment y) return x.time().compareTo(y.time());
        if (a instanceof Interval x && b instanceof Interval y)
            return x.length().compareTo(y.length());
        if (a instanceof Seq x && b instanceof Seq y) {
            int index = firstDifference(x, y, inspector);
            return index < x.items().size() && index < y.items().size()
                    ? compare(x.items().get(index), y.items().get(index), inspector)
                    : Integer.compare(x.items().size(), y.items().size());
        }
        throw new Problem("cannot compare " + Types.name(a) + " with " + Types.name(b)
                + "; convert one with '| int' or '| string'");
    }

    public static boolean contains(Value container, Value wanted, Inspector inspector) {
        Value item = inspector.open(wanted);
        Value opened = inspector.open(container);
        if (opened instanceof Text text) return text.value().contains(inspector.text(item));
        if (opened instanceof Dict dict) return dict.entries().containsKey(inspector.key(item));
        List<Value> candidates = inspector.items(opened);
        int index = 0;
        // Looking for a host in a group is common inside a loop over hosts, so text goes the short way.
        while (index < candidates.size()
                && !(candidates.get(index) instanceof Text text
                        ? text.equals(item)
                        : equal(candidates.get(index), item, inspector))) index++;
        Budget.spend(Budget.Work.ITEM_COPIED, index);
        return index < candidates.size();
    }

    /** A form of the value that is equal in Java wherever the values are equal in Python, for use in hash tables. */
    public static Value hashable(Value value, Inspector inspector) {
        return canonical(inspector.plain(value));
    }

    private static Value canonical(Value data) {
        if (data instanceof Bool) return new Int(Types.whole(data));
        if (data instanceof Real real && real.value() % 1 == 0)
            return new Int(new BigDecimal(real.value()).toBigInteger());
        return Values.mapChildren(data, Comparison::canonical);
    }

    private static int firstDifference(Seq a, Seq b, Inspector inspector) {
        int shared = Math.min(a.items().size(), b.items().size());
        int index = 0;
        while (index < shared && equal(a.items().get(index), b.items().get(index), inspector)) index++;
        return index;
    }
}
