package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Filters that combine the items of lists into tuples. */
public final class CombinationFilters {
    private CombinationFilters() {}

    static void addTo(Library filters) {
        filters.add("zip", "*", call -> zip(lists(call), Optional.empty()));
        filters.add(
                "zip_longest",
                "* fillvalue",
                call -> zip(lists(call), call.given("fillvalue").or(() -> Optional.of(Value.NONE))));
        filters.add(
                "product",
                "* repeat",
                call -> product(Collections.nCopies(repeats(call), lists(call)).stream()
                        .flatMap(List::stream)
                        .toList()));
        filters.add(
                "permutations",
                "r",
                call -> picks(call.items(), call.integer("r", call.items().size()), true));
        filters.add("combinations", "r", call -> picks(call.items(), call.integer(call.required("r")), false));
        filters.add(
                "subelements",
                "subelements skip_missing",
                call -> subelements(
                        call.subject(), call.required("subelements"), call.flag("skip_missing", false), call));
    }

    /** Stops at the end of the shortest list, or with a filler at the end of the longest. */
    public static List<List<Value>> zip(List<List<Value>> lists, Optional<Value> filler) {
        IntStream sizes = lists.stream().mapToInt(List::size);
        int rows = (filler.isPresent() ? sizes.max() : sizes.min()).orElse(0);
        Budget.spend(Work.STEP, rows * (2L + lists.size()));
        return IntStream.range(0, rows)
                .mapToObj(i -> lists.stream()
                        .map(list -> i < list.size() ? list.get(i) : filler.orElseThrow())
                        .toList())
                .toList();
    }

    public static List<List<Value>> product(List<List<Value>> lists) {
        Limits.items(lists.stream().mapToDouble(List::size).reduce(1, (count, size) -> count * size));
        if (lists.stream().anyMatch(List::isEmpty)) return List.of();
        List<List<Value>> rows = List.of(List.of());
        for (List<Value> list : lists) {
            rows = rows.stream()
                    .flatMap(row -> list.stream().map(item -> extended(row, item)))
                    .toList();
        }
        return rows;
    }

    /** Pairs each element with each item of the list that it holds at a path. */
    public static List<Value> subelements(Value elements, Value path, boolean skipMissing, Inspector inspector) {
        Collection<Value> owners =
                inspector.open(elements) instanceof Dict dict ? dict.entries().values() : inspector.items(elements);
        List<Value> pairs = new ArrayList<>();
        for (Value owner : owners) {
            Value found = inspector.open(owner) instanceof Dict ? owner : Value.NONE;
            if (found instanceof None) throw Problem.expected("a list of mappings", inspector.open(owner));
            for (Value step : inspector.oneOrMany(path)) found = Members.follow(found, step, inspector);
            if (found instanceof Undefined) {
                if (skipMissing) continue;
                throw new Problem("an item has no '" + inspector.str(path) + "'; add it, or set skip_missing");
            }
            if (!(inspector.open(found) instanceof Seq seq))
                throw Problem.expected("a list under the key", inspector.open(found));
            Limits.items((double) pairs.size() + seq.items().size());
            seq.items().forEach(item -> pairs.add(Types.pair(owner, item)));
        }
        return pairs;
    }

    private static List<List<Value>> lists(Call call) {
        return Stream.concat(Stream.of(call.subject()), call.rest().stream())
                .map(call::items)
                .toList();
    }

    private static List<List<Value>> picks(List<Value> items, int count, boolean anyOrder) {
        if (count > items.size()) return List.of();
        double ways = 1;
        for (int i = 0; i < (anyOrder ? count : Math.min(count, items.size() - count)); i++) {
            ways = ways * (items.size() - i) / (anyOrder ? 1 : i + 1);
        }
        Limits.items(ways);
        List<List<Integer>> rows = List.of(List.of());
        for (int i = 0; i < count; i++) {
            // A combination must leave enough items for its later places.
            int end = anyOrder ? items.size() : items.size() - count + i + 1;
            rows = rows.stream()
                    .flatMap(row -> IntStream.range(anyOrder || row.isEmpty() ? 0 : row.get(row.size() - 1), end)
                            .filter(index -> !row.contains(index))
                            .mapToObj(index -> extended(row, index)))
                    .toList();
        }
        return rows.stream().map(row -> row.stream().map(items::get).toList()).toList();
    }

    private static <T> List<T> extended(List<T> row, T item) {
        Budget.spend(Work.VALUE_MADE, 2 + row.size() / 8);
        List<T> longer = new ArrayList<>(row.size() + 1);
        longer.addAll(row);
        longer.add(item);
        return longer;
    }

    private static int repeats(Call call) {
        int repeats = call.integer("repeat", 1);
        Limits.items((1.0 + call.rest().size()) * repeats);
        return repeats;
    }
}
