package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Operators;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Filters that pick from a list or reshape it. */
public final class ListFilters {
    private ListFilters() {}

    static void addTo(Library filters) {
        filters.add("list", call -> new Seq(new ArrayList<>(call.items())));
        filters.add("length count", ListFilters::length);
        filters.add("first", call -> at(call.items(), 0));
        filters.add("last", call -> at(call.items(), call.items().size() - 1));
        filters.add(
                "reverse",
                call -> call.opened() instanceof Text text ? Texts.reverse(text.value()) : reversed(call.items()));
        filters.add(
                "join",
                "d attribute",
                call -> Texts.join(
                        attributes(call).map(call::str),
                        call.given("d").map(call::str).orElse("")));
        filters.add(
                "sum",
                "attribute start",
                call -> attributes(call)
                        .reduce(
                                call.given("start").orElse(Value.of(0)),
                                (total, item) -> Operators.arithmetic("+", total, item, call)));
        filters.add(
                "flatten",
                "levels skip_nulls",
                call -> flatten(
                        call.items(), call.integer("levels", Integer.MAX_VALUE), call.flag("skip_nulls", true), call));
        filters.add("batch", "linecount fill_with", ListFilters::batch);
        filters.add("slice", "slices fill_with", ListFilters::slice);
    }

    /** Replaces lists by their items, down to this many levels. */
    public static List<Value> flatten(List<Value> items, int levels, boolean skipNulls, Inspector inspector) {
        List<Value> flat = new ArrayList<>();
        for (Value item : items) {
            // An unknown item may be a list, and a secret one keeps its own mark unless it is.
            boolean scalarSecret = item instanceof Secret secret && secret.revealed() instanceof Text;
            Value opened = scalarSecret ? item : inspector.open(item);
            if (skipNulls
                    && (opened instanceof None || opened.equals(Value.of("None")) || opened.equals(Value.of("null"))))
                continue;
            if (levels > 0 && opened instanceof Seq seq) {
                flat.addAll(Limits.nested(() -> flatten(seq.items(), levels - 1, skipNulls, inspector)));
            } else {
                Budget.spend(Work.VALUE_READ, 1);
                flat.add(item);
            }
            Limits.items(flat.size());
        }
        return flat;
    }

    static <T> List<T> reversed(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.reverse(copy);
        return copy;
    }

    static Value at(List<Value> items, int index) {
        return items.isEmpty() ? new Undefined("the list is empty, so it has no such item") : items.get(index);
    }

    /** The item, or the part of it that the call's {@code attribute} names. */
    static Value attribute(Value item, Call call) {
        Value found = call.option("attribute")
                .map(path -> Members.follow(item, path, call))
                .orElse(item);
        return found instanceof Undefined ? call.option("default").orElse(found) : found;
    }

    private static Stream<Value> attributes(Call call) {
        return call.items().stream().map(item -> attribute(item, call));
    }

    private static List<List<Value>> batch(Call call) {
        List<Value> items = call.items();
        int size = count(call, "linecount");
        List<List<Value>> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            batches.add(filled(items.subList(start, Math.min(items.size(), start + size)), size, call));
        }
        return batches;
    }

    private static List<List<Value>> slice(Call call) {
        List<Value> items = call.items();
        int count = count(call, "slices");
        List<List<Value>> slices = new ArrayList<>();
        for (int i = 0, start = 0; i < count; i++) {
            int end = start + items.size() / count + (i < items.size() % count ? 1 : 0);
            slices.add(filled(items.subList(start, end), items.size() / count + 1, call));
            start = end;
        }
        return slices;
    }

    private static int count(Call call, String parameter) {
        int count = Limits.items(call.integer(call.required(parameter)));
        if (count < 1) throw new Problem(parameter + " must be positive");
        return count;
    }

    private static List<Value> filled(List<Value> items, int size, Call call) {
        Budget.spend(Work.VALUE_MADE, 1);
        List<Value> filled = new ArrayList<>(items);
        call.option("fill_with").ifPresent(fill -> filled.addAll(Collections.nCopies(size - items.size(), fill)));
        return filled;
    }

    private static int length(Call call) {
        Value subject = call.opened();
        if (subject instanceof Text text) return Texts.length(text.value());
        return subject instanceof Dict dict
                ? dict.entries().size()
                : call.items().size();
    }
}
