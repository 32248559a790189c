package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Filters that treat lists as sets. Unlike Ansible's, their results keep the order of the input. */
final class SetFilters {
    private SetFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "unique",
                "case_sensitive attribute",
                call -> distinct(call.items().stream(), item -> OrderFilters.key(item, call), call));
        filters.add("union", "b", call -> distinct(Stream.concat(call.items().stream(), other(call).stream()), call));
        filters.add("intersect", "b", call -> distinct(call.items().stream().filter(within(other(call), call)), call));
        filters.add("difference", "b", call -> distinct(without(call.items(), other(call), call), call));
        filters.add(
                "symmetric_difference",
                "b",
                call -> distinct(
                        Stream.concat(
                                without(call.items(), other(call), call), without(other(call), call.items(), call)),
                        call));
    }

    static Stream<Value> without(List<Value> items, List<Value> unwanted, Call call) {
        return items.stream().filter(within(unwanted, call).negate());
    }

    private static List<Value> other(Call call) {
        return call.items(call.required("b"));
    }

    private static Predicate<Value> within(List<Value> items, Call call) {
        Set<Value> set =
                items.stream().map(item -> Comparison.hashable(item, call)).collect(Collectors.toSet());
        return item -> set.contains(Comparison.hashable(item, call));
    }

    private static List<Value> distinct(Stream<Value> items, Call call) {
        return distinct(items, item -> item, call);
    }

    private static List<Value> distinct(Stream<Value> items, UnaryOperator<Value> key, Call call) {
        Set<Value> seen = new HashSet<>();
        return items.filter(item -> seen.add(Comparison.hashable(key.apply(item), call)))
                .toList();
    }
}
