package hpcplay.template.runtime;

import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Python's view of the kinds of value. */
public final class Types {
    /** What {@code a if false} gives: undefined when tested, and otherwise empty text. */
    public static final Undefined NOTHING = new Undefined("the inline 'if' was false and has no 'else'");

    /** Marks a list that was written in parentheses, which {@code %} takes as several values. */
    private static final class Tuple extends ArrayList<Value> {
        private final List<String> fieldNames;

        Tuple(List<Value> items, List<String> fieldNames) {
            super(items);
            this.fieldNames = fieldNames;
        }
    }

    private Types() {}

    public static Seq tuple(List<Value> items) {
        return new Seq(new Tuple(items, List.of()));
    }

    /** One result of {@code groupby}: a pair whose items also have names. */
    public static Seq group(Value grouper, Value members) {
        return new Seq(new Tuple(List.of(grouper, members), List.of("grouper", "list")));
    }

    static Optional<Value> field(Seq seq, String name) {
        int index = seq.items() instanceof Tuple tuple ? tuple.fieldNames.indexOf(name) : -1;
        return index < 0 ? Optional.empty() : Optional.of(seq.items().get(index));
    }

    public static boolean isTuple(Value value) {
        return value instanceof Seq seq && seq.items() instanceof Tuple;
    }

    public static Seq pair(Value first, Value second) {
        return tuple(List.of(first, second));
    }

    public static boolean isNumber(Value value) {
        return isWhole(value) || value instanceof Real;
    }

    public static boolean isWhole(Value value) {
        return value instanceof Int || value instanceof Bool;
    }

    public static BigInteger whole(Value value) {
        if (value instanceof Int number) return number.value();
        if (value instanceof Bool flag) return flag.value() ? BigInteger.ONE : BigInteger.ZERO;
        throw Problem.expected("a whole number", value);
    }

    public static double real(Value value) {
        if (value instanceof Real number) return number.value();
        if (!isWhole(value)) throw Problem.expected("a number", value);
        return whole(value).doubleValue();
    }

    public static String name(Value value) {
        if (value instanceof Text) return "str";
        if (value instanceof Int) return "int";
        if (value instanceof Real) return "float";
        if (value instanceof Bool) return "bool";
        if (value instanceof None) return "NoneType";
        if (value instanceof Seq) return isTuple(value) ? "tuple" : "list";
        if (value instanceof Dict) return "dict";
        if (value instanceof Omit) return "omit";
        return value instanceof TemplateObject object ? object.typeName() : "undefined";
    }
}
