package hpcplay.template.builtin;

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
                call -> product(Collections.nCopies(Limits.items(call.integer("repeat", 1)), lists(call)).stream()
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
        return IntStream.range(0, (filler.isPresent() ? sizes.max() : sizes.min()).orElse(0))
                .mapToObj(i -> lists.stream()
                        .map(list -> i < list.size() ? list.get(i) : filler.orElseThrow())
                        .toList())
                .toList();
    }

    public static List<List<Value>> product(List<List<Value>> lists) {
        List<List<Value>> rows = List.of(List.of());
        for (List<Value> list : lists) {
            Limits.items((double) rows.size() * list.size());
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
        List<List<Integer>> rows = List.of(List.of());
        for (int i = 0; i < count && !rows.isEmpty(); i++) {
            rows = rows.stream()
                    .flatMap(row -> IntStream.range(
                                    anyOrder || row.isEmpty() ? 0 : row.get(row.size() - 1), items.size())
                            .filter(index -> !row.contains(index))
                            .mapToObj(index -> extended(row, index)))
                    .limit(Limits.MAX_ITEMS + 1)
                    .toList();
            Limits.items(rows.size());
        }
        return rows.stream().map(row -> row.stream().map(items::get).toList()).toList();
    }

    private static <T> List<T> extended(List<T> row, T item) {
        List<T> longer = new ArrayList<>(row);
        longer.add(item);
        return longer;
    }
}
