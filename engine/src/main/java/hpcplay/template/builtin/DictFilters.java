package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Unknown;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Filters that make, merge or take apart mappings. */
public final class DictFilters {
    private static final List<String> LIST_MERGES =
            List.of("replace", "keep", "append", "prepend", "append_rp", "prepend_rp");

    private DictFilters() {}

    static void addTo(Library filters) {
        filters.add("items", call -> pairs(call.entries()));
        filters.add(
                "dict2items",
                "key_name value_name",
                call -> toItems(call.entries(), call.text("key_name", "key"), call.text("value_name", "value")));
        filters.add("items2dict", "key_name value_name", DictFilters::fromItems);
        filters.add("combine", "* recursive list_merge", DictFilters::combine);
        filters.add("rekey_on_member", "key duplicates", DictFilters::rekey);
    }

    public static List<Value> toItems(Map<Value, Value> entries, String keyName, String valueName) {
        Budget.spend(Work.LONG_STEP, entries.size());
        List<Value> items = new ArrayList<>();
        entries.forEach((key, value) -> {
            Map<String, Value> item = new LinkedHashMap<>();
            item.put(keyName, key);
            item.put(valueName, value);
            items.add(Dict.of(item));
        });
        return items;
    }

    static List<Value> pairs(Map<Value, Value> entries) {
        Budget.spend(Work.VALUE_MADE, entries.size());
        return entries.entrySet().stream()
                .<Value>map(entry -> Types.pair(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Python's {@code dict(...)}: from a mapping or a list of pairs, and keywords. */
    static Map<Value, Value> construct(Call call) {
        Map<Value, Value> entries = new LinkedHashMap<>();
        for (Value source : call.rest()) {
            for (Value pair : call.open(source) instanceof Dict dict ? pairs(dict.entries()) : call.items(source)) {
                List<Value> parts = call.items(pair);
                if (parts.size() != 2) throw new Problem("each item must be a key and a value");
                entries.put(call.key(parts.get(0)), parts.get(1));
            }
        }
        call.keywords().forEach((name, value) -> entries.put(Value.of(name), value));
        return entries;
    }

    private static Dict fromItems(Call call) {
        Map<Value, Value> entries = new LinkedHashMap<>();
        for (Value item : call.items()) {
            entries.put(
                    call.key(member(item, call.text("key_name", "key"), call)),
                    member(item, call.text("value_name", "value"), call));
        }
        return new Dict(entries);
    }

    private static Dict rekey(Call call) {
        Map<Value, Value> entries = new LinkedHashMap<>();
        for (Value item : call.opened() instanceof Dict dict ? dict.entries().values() : call.items()) {
            Value key = call.key(member(item, call.text("key"), call));
            if (entries.put(key, item) != null
                    && !call.text("duplicates", "error").equals("overwrite")) {
                throw new Problem(
                        "two items have the key " + PythonText.repr(key) + "; duplicates='overwrite' keeps the last");
            }
        }
        return new Dict(entries);
    }

    private static Value member(Value item, String name, Call call) {
        Value member = call.entries(item).get(Value.of(name));
        if (member == null) throw new Problem("an item has no key '" + name + "'");
        return member;
    }

    private static Dict combine(Call call) {
        if (!LIST_MERGES.contains(call.text("list_merge", "replace"))) {
            throw new Problem("list_merge must be one of " + String.join(", ", LIST_MERGES));
        }
        List<Value> terms =
                Stream.concat(Stream.of(call.subject()), call.rest().stream()).toList();
        // From the right, as Ansible does; the order shows when lists are merged.
        return ListFilters.reversed(ListFilters.flatten(terms, 1, true, call)).stream()
                .map(layer -> new Dict(call.entries(layer)))
                .reduce(Dict.EMPTY, (upper, lower) -> merge(lower, upper, call));
    }

    private static Dict merge(Dict lower, Dict upper, Call call) {
        // Ansible leaves equal mappings as they are, even if told to append their lists.
        if (!call.text("list_merge", "replace").equals("replace") && Comparison.equal(lower, upper, call)) return upper;
        Map<Value, Value> merged = new LinkedHashMap<>(lower.entries());
        upper.entries()
                .forEach((key, value) -> merged.merge(key, value, (old, given) -> mergeValues(old, given, call)));
        return new Dict(merged);
    }

    private static Value mergeValues(Value lower, Value upper, Call call) {
        String listMerge = call.text("list_merge", "replace");
        if (call.flag("recursive", false) && bothAre(Dict.class, lower, upper)) {
            return Limits.nested(() -> merge(new Dict(call.entries(lower)), new Dict(call.entries(upper)), call));
        }
        if (listMerge.equals("replace") || !bothAre(Seq.class, lower, upper)) return upper;
        if (listMerge.equals("keep")) return lower;
        List<Value> given = call.items(upper);
        Stream<Value> kept = listMerge.endsWith("_rp")
                ? SetFilters.without(call.items(lower), given, call)
                : call.items(lower).stream();
        return new Seq((listMerge.startsWith("append")
                        ? Stream.concat(kept, given.stream())
                        : Stream.concat(given.stream(), kept))
                .toList());
    }

    /** Does not look into the values, so that a secret which only replaces another keeps its mark to itself. */
    private static boolean bothAre(Class<? extends Value> kind, Value lower, Value upper) {
        return Stream.of(lower, upper)
                .map(value -> value instanceof Secret secret ? secret.revealed() : value)
                .allMatch(value -> kind.isInstance(value) || (value instanceof Unknown && kind.isInstance(upper)));
    }
}
