package hpcplay.template.runtime;

import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts each item of a shared list when it is first read, and copies the list before the first change. */
final class LazyList extends AbstractList<Value> implements RandomAccess {
    private final List<Value> source;
    private final UnaryOperator<Value> convert;
    private final @Nullable Value[] converted;
    private @Nullable List<Value> changed;

    LazyList(List<Value> source, UnaryOperator<Value> convert) {
        Budget.spend(Work.ITEM_COPIED, source.size());
        this.source = source;
        this.convert = convert;
        this.converted = new Value[source.size()];
    }

    @Override
    public Value get(int index) {
        if (changed != null) return changed.get(index);
        Value item = converted[index];
        if (item == null) {

            item = convert.apply(source.get(index));
            converted[index] = item;
        }
        return item;
    }

    @Override
    public int size() {
        return changed == null ? converted.length : changed.size();
    }

    @Override
    public Value set(int index, Value item) {
        return copy().set(index, item);
    }

    @Override
    public void add(int index, Value item) {
        Limits.items(size() + 1);
        Budget.spend(Work.ITEM_COPIED, 1 + (size() - index) / 16);
        copy().add(index, Budget.hold(item));
    }

    @Override
    public Value remove(int index) {
        return copy().remove(index);
    }

    @Override
    public void clear() {
        changed = new ArrayList<>();
    }

    private List<Value> copy() {
        if (changed == null) changed = new ArrayList<>(this);
        return changed;
    }
}
