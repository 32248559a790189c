package hpcplay.template.runtime;

import hpcplay.template.runtime.Budget.Work;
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
        return new Settler(Limits.MAX_CHARACTERS_IN_DATA).settle(value);
    }

    /** The same for a value that is to be written out, in which one long text may stand many times. */
    public static Value settleForText(Value value) {
        return new Settler(Limits.MAX_CHARACTERS).settle(value);
    }

    private static final class Settler {
        private final Budget budget = Budget.current();
        private final int most;
        private long characters;

        Settler(int mostCharacters) {
            this.most = mostCharacters;
        }

        Value settle(Value value) {
            budget.count(Work.STEP, value instanceof Dict ? 6 : value instanceof Seq ? 3 : 1);
            if (value instanceof Value.Text text) characters += text.value().length();
            if (value instanceof Value.Int number) characters += number.value().bitLength() / 3;
            if (characters > most) throw new Problem("the value holds over " + (most >> 20) + " MiB of text");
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
                budget.count(Work.STEP, 1);
                if (key instanceof Value.Text name) characters += name.value().length();
                Value settled = settle(item);
                if (!(settled instanceof Omit)) entries.put(key, settled);
            });
            return new Dict(entries);
        }
    }
}
