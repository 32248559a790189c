package hpcplay.run;

import hpcplay.module.api.ModuleSpec;
import hpcplay.playbook.Action;
import hpcplay.playbook.Task;
import hpcplay.source.Inputs;
import hpcplay.value.Logins;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Marks the parts of a loop's items that are passwords, which their labels and registered results would show. They are
 * found in the task's text, since an item that is skipped never gets as far as its arguments.
 *
 * @param paths the keys and indexes that lead from an item to what only secret arguments use
 */
record ItemSecrets(Set<List<String>> paths) {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern STEP = Pattern.compile("\\.(\\w++)(?!\\()|\\[['\"]?([\\w-]++)['\"]?]");

    static ItemSecrets of(Task task, ModuleSpec spec, String itemName, Evaluation evaluation) {
        List<String> secret = new ArrayList<>();
        List<String> open = new ArrayList<>();
        for (Action part : Stream.concat(Stream.of(task.action()), task.action().defaults().stream())
                .toList()) {
            part.arguments()
                    .forEach((name, node) -> (TaskArguments.mayBeSecret(name, task, spec) ? secret : open)
                            .add(PythonText.str(node.value())));
        }
        Set<List<String>> paths = pathsIn(secret, itemName, evaluation);
        if (!paths.isEmpty()) paths.removeAll(pathsIn(open, itemName, evaluation));
        return new ItemSecrets(paths);
    }

    /** The uses of the item in these texts, and in the variables that they name. */
    private static Set<List<String>> pathsIn(List<String> texts, String itemName, Evaluation evaluation) {
        Pattern use = Pattern.compile("(?<![\\w.])" + Pattern.quote(itemName) + "\\b(?:" + STEP + ")*+");
        Set<List<String>> paths = new HashSet<>();
        Set<String> followed = new HashSet<>();
        List<String> all = new ArrayList<>(texts);
        for (int i = 0; i < all.size(); i++) {
            use.matcher(all.get(i)).results().forEach(found -> paths.add(steps(found.group())));
            WORD.matcher(all.get(i))
                    .results()
                    .map(MatchResult::group)
                    .filter(followed::add)
                    .toList()
                    .forEach(name -> evaluation.templateOf(name).ifPresent(all::add));
        }
        return paths;
    }

    private static List<String> steps(String use) {
        return STEP.matcher(use)
                .results()
                .map(step -> step.group(step.group(1) == null ? 2 : 1))
                .toList();
    }

    Value marked(Value item) {
        return marked(item, List.of());
    }

    private Value marked(Value value, List<String> path) {
        boolean named = !path.isEmpty() && Inputs.isNamedSecret(path.get(path.size() - 1), value);
        boolean login = value instanceof Value.Text text
                && Logins.IN_URL.matcher(text.value()).find();
        if (named || login || paths.contains(path)) return Values.secret(value);
        if (value instanceof Value.Seq list) {
            return new Value.Seq(IntStream.range(0, list.items().size())
                    .mapToObj(index -> marked(list.items().get(index), longer(path, Integer.toString(index))))
                    .toList());
        }
        if (!(value instanceof Value.Dict dict)) return value;
        Map<Value, Value> entries = new LinkedHashMap<>();
        dict.entries().forEach((key, part) -> entries.put(key, marked(part, longer(path, PythonText.str(key)))));
        return new Value.Dict(entries);
    }

    private static List<String> longer(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
