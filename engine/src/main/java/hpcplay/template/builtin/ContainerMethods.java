package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The methods of Python's {@code list} and {@code dict}. Those that change one change the template's own copy. */
final class ContainerMethods {
    private ContainerMethods() {}

    static void addListMethods(Library methods) {
        methods.add("copy", call -> new Seq(new ArrayList<>(call.items())));
        methods.add("index", "value", ContainerMethods::indexOf);
        methods.add(
                "count",
                "value",
                call -> call.items().stream()
                        .filter(item -> Comparison.equal(item, call.required("value"), call))
                        .count());
        methods.add("append", "value", change(call -> list(call).add(call.required("value"))));
        methods.add(
                "extend",
                "values",
                change(call -> list(call)
                        .addAll(call.items(call.required("values")).stream()
                                .map(call::mark)
                                .toList())));
        methods.add(
                "insert",
                "index value",
                change(call -> list(call)
                        .add(Math.max(0, Math.min(call.items().size(), position(call))), call.required("value"))));
        methods.add("remove", "value", change(call -> list(call).remove(indexOf(call))));
        methods.add("clear", change(call -> list(call).clear()));
        methods.add("reverse", change(call -> Collections.reverse(list(call))));
        methods.add(
                "sort",
                "reverse",
                change(call -> Collections.copy(list(call), OrderFilters.sorted(call.items(), item -> item, call))));
        methods.add("pop", "index", ContainerMethods::popItem);
    }

    static void addDictMethods(Library methods) {
        methods.add("copy", call -> new Dict(new LinkedHashMap<>(call.entries())));
        methods.add("keys", Call::items);
        methods.add("values", call -> call.entries().values());
        methods.add("items", call -> DictFilters.pairs(call.entries()));
        methods.add(
                "get",
                "key default",
                call -> Objects.requireNonNullElse(call.entries().get(key(call)), fallback(call)));
        methods.add(
                "setdefault",
                "key default",
                call -> call.entries().computeIfAbsent(key(call), absent -> fallback(call)));
        methods.add(
                "pop",
                "key default",
                call -> Optional.ofNullable(call.entries().remove(key(call)))
                        .or(() -> call.given("default"))
                        .orElseThrow(() -> new Problem("the mapping has no key " + PythonText.repr(key(call)))));
        methods.add(
                "update",
                "* **",
                change(call -> DictFilters.construct(call)
                        .forEach((key, value) -> call.entries().put(key, call.mark(value)))));
        methods.add("clear", change(call -> call.entries().clear()));
    }

    private static Library.Body change(Consumer<Call> action) {
        return call -> {
            action.accept(call);
            return Value.NONE;
        };
    }

    private static List<Value> list(Call call) {
        if (Types.isTuple(call.opened())) throw new Problem("a tuple cannot be changed; write a list, in [brackets]");
        return call.items();
    }

    private static int position(Call call) {
        int index = call.integer("index", -1);
        return index < 0 ? index + call.items().size() : index;
    }

    private static Value popItem(Call call) {
        int index = position(call);
        if (index < 0 || index >= call.items().size()) throw new Problem("the list has no such item");
        return list(call).remove(index);
    }

    private static int indexOf(Call call) {
        List<Value> items = call.items();
        return IntStream.range(0, items.size())
                .filter(index -> Comparison.equal(items.get(index), call.required("value"), call))
                .findFirst()
                .orElseThrow(() -> new Problem("the value is not in the list"));
    }

    private static Value key(Call call) {
        return call.key(call.required("key"));
    }

    private static Value fallback(Call call) {
        return call.given("default").orElse(Value.NONE);
    }
}
