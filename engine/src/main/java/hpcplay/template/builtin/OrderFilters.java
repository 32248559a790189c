package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Filters that put items in order, or out of it. Text is compared without regard to case unless asked. */
final class OrderFilters {
    private OrderFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "sort",
                "reverse case_sensitive attribute",
                call -> sorted(call.items(), item -> sortKey(item, call), call));
        filters.from("community.general")
                .add(
                        "version_sort",
                        "reverse",
                        call -> sorted(call.items(), item -> Versions.looseKey(call.text(item)), call));
        filters.add("dictsort", "case_sensitive by reverse", OrderFilters::dictSort);
        filters.add("min", "case_sensitive attribute", call -> extreme(call, -1));
        filters.add("max", "case_sensitive attribute", call -> extreme(call, 1));
        filters.add("groupby", "attribute default case_sensitive", OrderFilters::groupBy);
        filters.add("random", "start step seed", OrderFilters::random);
        filters.add("shuffle", "seed", OrderFilters::shuffle);
    }

    /** What the item is compared by: its {@code attribute}, in lower case unless {@code case_sensitive}. */
    static Value key(Value item, Call call) {
        return folded(ListFilters.attribute(item, call), call);
    }

    static List<Value> sorted(List<Value> items, UnaryOperator<Value> key, Call call) {
        Budget.spend(Budget.Work.VALUE_MADE, items.size());
        Comparator<Value> order = (a, b) -> Comparison.compare(a, b, call);
        return items.stream()
                .map(item -> Map.entry(key.apply(item), item))
                .sorted(Map.Entry.comparingByKey(call.flag("reverse", false) ? order.reversed() : order))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Value folded(Value value, Call call) {
        return !call.flag("case_sensitive", false) && call.open(value) instanceof Text text
                ? Value.of(text.value().toLowerCase(Locale.ROOT))
                : value;
    }

    private static Value sortKey(Value item, Call call) {
        if (!(call.open(call.given("attribute").orElse(Value.NONE)) instanceof Text paths))
            return new Seq(List.of(key(item, call)));
        return new Seq(Stream.of(paths.value().split(",", -1))
                .map(path -> folded(Members.follow(item, call.mark(Value.of(path)), call), call))
                .toList());
    }

    private static List<Value> dictSort(Call call) {
        int side = List.of("key", "value").indexOf(call.text("by", "key"));
        if (side < 0) throw new Problem("'by' must be key or value");
        return sorted(
                DictFilters.pairs(call.entries()),
                pair -> folded(call.items(pair).get(side), call),
                call);
    }

    private static Value extreme(Call call, int direction) {
        return call.items().stream()
                .reduce((best, item) ->
                        Integer.signum(Comparison.compare(key(item, call), key(best, call), call)) == direction
                                ? item
                                : best)
                .orElseGet(() -> ListFilters.at(List.of(), 0));
    }

    private static List<Value> groupBy(Call call) {
        Map<Value, List<Value>> groups = new LinkedHashMap<>();
        for (Value item : sorted(call.items(), each -> key(each, call), call)) {
            groups.computeIfAbsent(Comparison.hashable(key(item, call), call), key -> new ArrayList<>())
                    .add(item);
        }
        return groups.values().stream()
                .<Value>map(members -> Types.group(ListFilters.attribute(members.get(0), call), new Seq(members)))
                .toList();
    }

    private static Value random(Call call) {
        PythonRandom random = generator(call);
        if (!(call.opened() instanceof Int end)) {
            if (call.items().isEmpty()) throw new Problem("the list is empty");
            return call.items()
                    .get(random.below(BigInteger.valueOf(call.items().size())).intValue());
        }
        BigInteger start = BigInteger.valueOf(call.integer("start", 0));
        BigInteger step = BigInteger.valueOf(Math.max(1, call.integer("step", 1)));
        BigInteger choices =
                end.value().subtract(start).add(step).subtract(BigInteger.ONE).divide(step);
        if (choices.signum() <= 0) throw new Problem("the range is empty");
        return new Int(start.add(step.multiply(random.below(choices))));
    }

    private static List<Value> shuffle(Call call) {
        PythonRandom random = generator(call);
        List<Value> items = new ArrayList<>(call.items());
        for (int i = items.size() - 1; i > 0; i--)
            Collections.swap(items, i, random.below(BigInteger.valueOf(i + 1L)).intValue());
        return items;
    }

    private static PythonRandom generator(Call call) {
        return new PythonRandom(call.option("seed").map(call::plain).orElseGet(() -> {
            Chance.take();
            return Value.of(UUID.randomUUID().toString());
        }));
    }
}
