package hpcplay.run;

import hpcplay.module.api.ModuleSpec;
import hpcplay.playbook.Loop;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A loop's items on one host, and the variables that each binds. */
record LoopItems(Loop loop, List<Value> items, String itemName, Optional<String> indexName, boolean extended) {

    /** Empty if the items are known only after apply. */
    static Optional<LoopItems> of(Loop loop, Task task, ModuleSpec spec, Evaluation evaluation) {
        String module = task.action().module();
        String subfolder = module.contains("template")
                ? "templates"
                : module.contains("vars") ? "vars" : module.contains("tasks") ? "tasks" : "files";
        List<Value> items = loop.lookup()
                .map(lookup -> evaluation
                        .templar()
                        .query(lookup, loop.source().value(), loop.source().origin(), subfolder))
                .orElseGet(() -> listed(evaluation.value(loop.source()), loop));
        if (items.size() == 1 && items.get(0) instanceof Value.Unknown) return Optional.empty();
        String itemName = loop.control().get("loop_var").map(evaluation::text).orElse("item");
        return Optional.of(new LoopItems(
                loop,
                items.stream()
                        .map(ItemSecrets.of(task, spec, itemName, evaluation)::marked)
                        .toList(),
                itemName,
                loop.control().get("index_var").map(evaluation::text),
                loop.control().get("extended").flatMap(evaluation::flag).orElse(false)));
    }

    private static List<Value> listed(Value value, Loop loop) {
        if (value instanceof Value.Seq list) return list.items();
        if (value instanceof Value.Unknown) return List.of(value);
        if (value instanceof Value.Secret secret)
            return listed(secret.revealed(), loop).stream().map(Values::secret).toList();
        String hint = value instanceof Value.Dict
                ? "add '| dict2items' to loop over a mapping"
                : "write a list, or \"{{ a_list }}\"";
        throw new InputException(loop.source().origin(), "'loop' needs a list; " + hint);
    }

    Map<String, Value> bindings(int index) {
        Map<String, Value> bindings = new LinkedHashMap<>();
        bindings.put(itemName, items.get(index));
        bindings.put("ansible_loop_var", Value.of(itemName));
        indexName.ifPresent(name -> {
            bindings.put(name, Value.of(index));
            bindings.put("ansible_index_var", Value.of(name));
        });
        if (extended) bindings.put("ansible_loop", position(index));
        return bindings;
    }

    /** Those of each item from this one on, made when they are read. */
    List<Map<String, Value>> bindingsFrom(int first) {
        return new AbstractList<>() {
            @Override
            public Map<String, Value> get(int index) {
                return bindings(first + index);
            }

            @Override
            public int size() {
                return items.size() - first;
            }
        };
    }

    Value label(int index, Evaluation evaluation) {
        return loop.control()
                .get("label")
                .<Value>map(label -> Value.of(evaluation.with(bindings(index)).title(label)))
                .orElse(items.get(index));
    }

    private Value position(int index) {
        int length = items.size();
        Map<String, Object> position = new LinkedHashMap<>();
        position.put("allitems", new Value.Seq(items));
        position.put("index", index + 1);
        position.put("index0", index);
        position.put("first", index == 0);
        position.put("last", index == length - 1);
        position.put("length", length);
        position.put("revindex", length - index);
        position.put("revindex0", length - index - 1);
        if (index + 1 < length) position.put("nextitem", items.get(index + 1));
        if (index > 0) position.put("previtem", items.get(index - 1));
        return Values.from(position);
    }
}
