package hpcplay.template.lookup;

import static java.util.stream.Collectors.joining;

import hpcplay.template.PythonRegex;
import hpcplay.template.builtin.CombinationFilters;
import hpcplay.template.builtin.DictFilters;
import hpcplay.template.builtin.Globals;
import hpcplay.template.builtin.ListFilters;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Lookups that only reshape their terms, or read variables. */
final class ListLookups {
    private ListLookups() {}

    static void addTo(Library lookups) {
        lookups.add("list", Call::items);
        lookups.add(
                "random_choice",
                call -> call.items().isEmpty()
                        ? List.of()
                        : List.of(call.items()
                                .get(ThreadLocalRandom.current()
                                        .nextInt(call.items().size()))));
        lookups.add(
                "inventory_hostnames",
                call -> call.environment()
                        .hostsMatching(spliced(call).stream().map(call::text).collect(joining(","))));
        lookups.add("items", ListLookups::spliced);
        lookups.add("flattened", call -> ListFilters.flatten(call.items(), Integer.MAX_VALUE, true, call));
        lookups.add("indexed_items", call -> {
            List<Value> items = spliced(call);
            return CombinationFilters.zip(List.of(Globals.range(0, items.size(), 1), items), Optional.empty());
        });
        lookups.add(
                "dict",
                call -> call.items().stream()
                        .flatMap(term -> DictFilters.toItems(call.entries(term), "key", "value").stream())
                        .toList());
        lookups.add("nested", call -> splicedRows(CombinationFilters.product(lists(call)), call));
        lookups.add(
                "together", call -> splicedRows(CombinationFilters.zip(lists(call), Optional.of(Value.NONE)), call));
        lookups.add("subelements", ListLookups::subelements);
        lookups.add(
                "vars",
                "default",
                call -> call.items().stream().map(name -> variable(name, call)).toList());
        lookups.add(
                "varnames",
                call -> call.items().stream()
                        .map(pattern -> PythonRegex.compile(call.text(pattern), 0))
                        .flatMap(regex -> call.environment().variableNames().stream()
                                .filter(name -> regex.matcher(name).find()))
                        .toList());
    }

    private static List<Value> spliced(Call call) {
        return splice(call.items(), call);
    }

    /** An unknown item is taken for one item, so that a dry run can still plan the others. */
    private static List<Value> splice(List<Value> items, Call call) {
        return items.stream()
                .flatMap(item -> (item instanceof Secret secret ? secret.revealed() : item) instanceof Seq
                        ? call.items(item).stream()
                        : Stream.of(item))
                .toList();
    }

    private static List<List<Value>> splicedRows(List<List<Value>> rows, Call call) {
        return rows.stream().map(row -> splice(row, call)).toList();
    }

    private static List<List<Value>> lists(Call call) {
        if (call.items().isEmpty()) throw new Problem("give at least one list");
        return call.items().stream().map(call::oneOrMany).toList();
    }

    private static List<Value> subelements(Call call) {
        List<Value> terms = call.items();
        if (terms.size() < 2 || terms.size() > 3)
            throw new Problem("give a list, a key, and perhaps {skip_missing: true}");
        Value skip = terms.size() == 2
                ? Value.FALSE
                : call.entries(terms.get(2)).getOrDefault(Value.of("skip_missing"), Value.FALSE);
        Value elements = call.open(terms.get(0));
        if (isSkipped(elements, call)) return List.of();
        List<Value> owners = (elements instanceof Dict dict ? dict.entries().values() : call.items(elements))
                .stream().filter(owner -> !isSkipped(owner, call)).toList();
        boolean skipMissing = Values.asBoolean(call.plain(skip)).orElse(false);
        return CombinationFilters.subelements(new Seq(owners), terms.get(1), skipMissing, call).stream()
                .map(pair -> withoutKey(call.items(pair), terms.get(1), call))
                .toList();
    }

    /** Unlike the filter, the lookup takes the list out of the element that holds it. */
    private static Value withoutKey(List<Value> pair, Value path, Call call) {
        return Types.pair(without(pair.get(0), List.of(call.text(path).split("\\.", -1)), call), pair.get(1));
    }

    private static Value without(Value owner, List<String> path, Call call) {
        Map<Value, Value> entries = new LinkedHashMap<>(call.entries(owner));
        entries.computeIfPresent(
                Value.of(path.get(0)),
                (key, inner) -> path.size() == 1 ? null : without(inner, path.subList(1, path.size()), call));
        return new Dict(entries);
    }

    private static boolean isSkipped(Value result, Call call) {
        return call.open(result) instanceof Dict dict
                && dict.get("skipped").map(call::truth).orElse(false);
    }

    private static Value variable(Value name, Call call) {
        Value value = call.environment().variable(call.text(name));
        if (!(value instanceof Undefined)) return value;
        return call.given("default")
                .orElse(call.sawSecret() ? new Undefined("the variable with a secret name is undefined") : value);
    }
}
