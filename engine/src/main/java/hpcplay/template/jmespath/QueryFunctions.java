package hpcplay.template.jmespath;

import hpcplay.source.Json;
import hpcplay.source.Spelling;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Operators;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions that a query can call. */
final class QueryFunctions {
    /** An argument written as {@code &expression}, which the function applies itself. */
    record Reference(UnaryOperator<Value> expression) implements Value.Transient {}

    /** Each function's parameters. One takes any of the types between bars, and may repeat if dots follow. */
    private static final Map<String, List<String>> SIGNATURES = signatures("""
            abs ceil floor: number
            avg sum max min sort: array
            contains: array|string any
            starts_with ends_with: string string
            join: string array
            keys values: object
            length: string|array|object
            map: &expression array
            max_by min_by sort_by: array &expression
            merge: object ...
            not_null: any ...
            reverse: string|array
            to_array to_number to_string type: any""");

    private final Inspector inspector;
    private final Operations operations;

    QueryFunctions(Inspector inspector, Operations operations) {
        this.inspector = inspector;
        this.operations = operations;
    }

    Value call(String name, List<Value> arguments) {
        check(name, arguments);
        Value first = inspector.open(arguments.get(0));
        Value last = arguments.get(arguments.size() - 1);
        return switch (name) {
            case "abs" ->
                first instanceof Int whole ? new Int(whole.value().abs()) : new Real(Math.abs(Types.real(first)));
            case "ceil" -> rounded(first, RoundingMode.CEILING);
            case "floor" -> rounded(first, RoundingMode.FLOOR);
            case "sum" -> sum(name, first);
            case "avg" -> size(first) == 0 ? Value.NONE : new Real(Types.real(sum(name, first)) / size(first));
            case "contains" -> Value.of(Comparison.contains(first, last, inspector));
            case "starts_with" -> Value.of(inspector.text(first).startsWith(inspector.text(last)));
            case "ends_with" -> Value.of(inspector.text(first).endsWith(inspector.text(last)));
            case "join" ->
                Value.of(itemsOfType(name, last, "string")
                        .map(inspector::text)
                        .collect(Collectors.joining(inspector.text(first))));
            case "keys" -> new Seq(inspector.items(first));
            case "values" -> operations.values(first);
            case "length" -> Value.of(size(first));
            case "map" ->
                new Seq(inspector.items(last).stream()
                        .map(((Reference) first).expression())
                        .toList());
            case "sort", "sort_by" -> new Seq(ordered(name, first, last, false));
            case "min", "min_by" ->
                ordered(name, first, last, false).stream().findFirst().orElse(Value.NONE);
            case "max", "max_by" ->
                ordered(name, first, last, true).stream().findFirst().orElse(Value.NONE);
            case "merge" -> merge(arguments);
            case "not_null" ->
                arguments.stream()
                        .filter(value -> !operations.isNull(value))
                        .findFirst()
                        .orElse(Value.NONE);
            case "reverse" -> Members.slice(first, Value.NONE, Value.NONE, Value.of(-1));
            case "to_array" -> new Seq(inspector.oneOrMany(first));
            case "to_number" -> toNumber(first);
            case "to_string" ->
                first instanceof Text
                        ? first
                        : Value.of(
                                Json.write(inspector.plain(first), new Json.Format(null, false, true, false, false)));
            default -> Value.of(operations.type(first));
        };
    }

    private void check(String name, List<Value> arguments) {
        List<String> parameters = SIGNATURES.get(name);
        if (parameters == null)
            throw new Problem("unknown function '" + name + "'" + Spelling.suggestion(name, SIGNATURES.keySet()));
        boolean repeats = parameters.contains("...");
        if (repeats ? arguments.isEmpty() : arguments.size() != parameters.size())
            throw new Problem(name + "() takes (" + String.join(", ", parameters) + ")");
        for (int i = 0; i < arguments.size(); i++) {
            String wanted = parameters.get(repeats ? 0 : i);
            String type = operations.type(arguments.get(i));
            if (wanted.equals("any")
                    ? arguments.get(i) instanceof Reference
                    : !List.of(wanted.split("\\|", -1)).contains(type))
                throw new Problem(name + "() takes " + wanted.replace("|", " or ") + ", not " + type);
        }
    }

    private int size(Value value) {
        return inspector.items(value).size();
    }

    private Stream<Value> itemsOfType(String function, Value list, String type) {
        for (Value item : inspector.items(list)) {
            if (!operations.type(item).equals(type))
                throw new Problem(function + "() needs each item to be a " + type + ", not " + operations.type(item));
        }
        return inspector.items(list).stream();
    }

    private Value sum(String function, Value list) {
        return itemsOfType(function, list, "number")
                .reduce(Value.of(0), (total, item) -> Operators.arithmetic("+", total, item, inspector));
    }

    /** Sorted by the reference, if there is one. Equal items keep their order. */
    private List<Value> ordered(String function, Value list, Value reference, boolean descending) {
        List<Value> items = inspector.items(list);
        List<Value> keys = reference instanceof Reference by
                ? items.stream().map(by.expression()).toList()
                : items;
        String type = !keys.isEmpty() && operations.type(keys.get(0)).equals("string") ? "string" : "number";
        List<Value> checked = itemsOfType(function, new Seq(keys), type).toList();
        Comparator<Integer> order = (a, b) -> Comparison.compare(checked.get(a), checked.get(b), inspector);
        return IntStream.range(0, items.size())
                .boxed()
                .sorted(descending ? order.reversed() : order)
                .map(items::get)
                .toList();
    }

    private Value merge(List<Value> mappings) {
        Map<Value, Value> merged = new LinkedHashMap<>();
        mappings.forEach(mapping -> merged.putAll(inspector.entries(mapping)));
        return new Dict(merged);
    }

    private static Value rounded(Value number, RoundingMode mode) {
        return number instanceof Real real
                ? new Int(new BigDecimal(real.value()).setScale(0, mode).toBigInteger())
                : number;
    }

    private static Value toNumber(Value value) {
        if (!(value instanceof Text text)) return value instanceof Int || value instanceof Real ? value : Value.NONE;
        String digits = text.value().strip();
        if (digits.matches("[-+]?\\d{1,4000}")) return new Int(new BigInteger(digits));
        return digits.matches("[-+]?(\\d++\\.?\\d*+|\\.\\d+)([eE][-+]?\\d+)?")
                ? new Real(Double.parseDouble(digits))
                : Value.NONE;
    }

    private static Map<String, List<String>> signatures(String table) {
        Map<String, List<String>> signatures = new TreeMap<>();
        table.lines().map(line -> line.split(": ", 2)).forEach(row -> {
            for (String name : row[0].split(" ", -1)) signatures.put(name, List.of(row[1].split(" ", -1)));
        });
        return signatures;
    }
}
