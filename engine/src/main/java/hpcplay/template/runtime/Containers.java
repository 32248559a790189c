package hpcplay.template.runtime;

import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Moves lists and mappings into an evaluation, where they are lazy and private, and out of it again. */
public final class Containers {
    private Containers() {}

    /** A private view whose items are converted on first use; any other value is returned as it is. */
    public static Value view(Value value, UnaryOperator<Value> convert) {
        if (value instanceof Seq seq) return new Seq(new LazyList(seq.items(), convert));
        if (value instanceof Dict dict) return new Dict(new LazyMap(dict.entries(), convert));
        return value instanceof Secret secret ? Values.secret(convert.apply(secret.revealed())) : value;
    }

    /** The value in a form that methods such as {@code append} can change. */
    public static Value changeable(Value value) {
        boolean already = (value instanceof Seq seq && seq.items() instanceof LazyList)
                || (value instanceof Dict dict && dict.entries() instanceof LazyMap);
        return already || Types.isTuple(value) ? value : view(value, Containers::changeable);
    }

    /** Plain data, in which only the secret and unknown marks are left. Omitted items are dropped. */
    public static Value settle(Value value) {
        return new Settler().settle(value);
    }

    private static final class Settler {
        private int steps;

        Value settle(Value value) {
            if (++steps > Limits.MAX_STEPS) throw new Problem("the value has over " + Limits.MAX_STEPS + " parts");
            if (value instanceof Seq seq) return Limits.nested(() -> settleItems(seq));
            if (value instanceof Dict dict) return Limits.nested(() -> settleEntries(dict));
            if (value instanceof Secret secret) {
                Value revealed = settle(secret.revealed());
                return revealed instanceof Omit ? revealed : Values.secret(revealed);
            }
            if (value instanceof Undefined undefined) throw new UndefinedUse(undefined);
            return value instanceof TemplateObject object ? object.asData() : Broken.check(value);
        }

        private Value settleItems(Seq seq) {
            List<Value> items = new ArrayList<>(seq.items().size());
            for (Value item : seq.items()) {
                Value settled = settle(item);
                if (!(settled instanceof Omit)) items.add(settled);
            }
            return new Seq(items);
        }

        private Value settleEntries(Dict dict) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            dict.entries().forEach((key, item) -> {
                Value settled = settle(item);
                if (!(settled instanceof Omit)) entries.put(key, settled);
            });
            return new Dict(entries);
        }
    }
}
