package hpcplay.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Tells a large value that is shared, and is known to hold only data, so that no host need search it for marks. */
public final class Plain {
    private static final class Items extends ArrayList<Value> {}

    private static final class Entries extends LinkedHashMap<Value, Value> {}

    private Plain() {}

    /** An equal value. If it is a list or mapping of plain data, {@link #isKnown} will know. */
    public static Value noted(Value value) {
        if (Values.contains(value, part -> !isData(part))) return value;
        if (value instanceof Value.Seq list) {
            Items items = new Items();
            items.addAll(list.items());
            return new Value.Seq(items);
        }
        if (!(value instanceof Value.Dict dict)) return value;
        Entries entries = new Entries();
        entries.putAll(dict.entries());
        return new Value.Dict(entries);
    }

    public static boolean isKnown(Value value) {
        return (value instanceof Value.Seq list && list.items() instanceof Items)
                || (value instanceof Value.Dict dict && dict.entries() instanceof Entries);
    }

    private static boolean isData(Value value) {
        return value instanceof Value.Text
                || value instanceof Value.Int
                || value instanceof Value.Real
                || value instanceof Value.Bool
                || value instanceof Value.None
                || value instanceof Value.Seq
                || value instanceof Value.Dict;
    }
}
