package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.template.SearchPath;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads lists of tasks and blocks, following their imports. It keeps the handlers and roles that it meets. */
final class TaskReader {
    private final Loader loader;
    private final Problems problems;
    private final ActionReader actions;
    private final EarlyValues early;
    private final RoleReader roles;
    private final List<Task> handlers = new ArrayList<>();

    TaskReader(Loader loader, List<Map<String, Value>> playVariables, Problems problems) {
        this.loader = loader;
        this.problems = problems;
        this.actions = new ActionReader(loader.modules(), problems);
        this.early = new EarlyValues(loader, playVariables);
        this.roles = new RoleReader(loader, early, problems, this);
    }

    ActionReader actions() {
        return actions;
    }

    RoleReader roles() {
        return roles;
    }

    void addHandlers(List<Item> items) {
        handlers.addAll(Item.tasksIn(items));
    }

    Fragment fragment(List<Item> items) {
        return new Fragment(items, List.copyOf(handlers), roles.exposed());
    }

    /** The tasks under a key of a play or block. */
    List<Item> section(Node.Mapping parent, String key, Scope scope, boolean asHandlers) {
        return parent.get(key)
                .map(node -> list(node.asList("'" + key + "'"), scope, asHandlers))
                .orElse(List.of());
    }

    /** Finds the file that an import or include names. */
    Path locate(String name, Origin origin, Scope scope) {
        problems.refuseNesting(scope.files().size(), origin);
        return places(name, scope).stream()
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new InputException(origin, "there is no task file '" + name + "'"));
    }

    static List<Path> places(String name, Scope scope) {
        return Stream.concat(
                        new SearchPath(List.of(scope.folder())).candidates(".", name).stream(),
                        scope.searchPath().candidates("tasks", name).stream())
                .toList();
    }

    List<Item> file(Path file, Scope scope, boolean asHandlers) {
        return list(loader.document(file).asList("a file of tasks"), scope.inFile(file), asHandlers);
    }

    private List<Item> list(List<Node> nodes, Scope scope, boolean asHandlers) {
        List<Item> items = new ArrayList<>();
        for (Node node : nodes) {
            problems.countTask(node.origin());
            problems.collect(() -> {
                Node.Mapping mapping = node.asMapping("a task");
                boolean isBlock = mapping.has("block") || mapping.has("rescue") || mapping.has("always");
                items.addAll(isBlock ? List.of(block(mapping, scope, asHandlers)) : task(mapping, scope, asHandlers));
            });
        }
        return items;
    }

    private Item block(Node.Mapping block, Scope outer, boolean asHandlers) {
        problems.collect(() -> {
            Settings.check(Vocabulary.BLOCK.check(block));
            new ModuleDefaults(loader.modules()).check(block);
        });
        if (!block.has("block")) throw new InputException(block.origin(), "'rescue' and 'always' need a 'block'");
        if (asHandlers && (block.has("rescue") || block.has("always"))) {
            throw new InputException(
                    block.origin(), "a handler cannot have 'rescue' or 'always'; put the block in an included file");
        }
        Scope scope = outer.within(block);
        return new Item.Block(
                section(block, "block", scope, asHandlers),
                section(block, "rescue", scope, asHandlers),
                section(block, "always", scope, asHandlers));
    }

    private List<Item> task(Node.Mapping written, Scope outer, boolean asHandler) {
        problems.check(() -> Loop.of(written));
        problems.check(() -> Settings.check(written));
        problems.check(() -> new ModuleDefaults(loader.modules()).check(written));
        Node.Entry call = actions.entry(written);
        problems.check(() -> checkKeys(written, call, Vocabulary.TASK, asHandler));
        Scope scope = outer.within(written);
        Action action = actions.read(call, written.get("args"), scope);
        new ModuleDefaults(loader.modules())
                .warnIfPassedOver(action.module(), scope, loader.documents().warnings());
        refuseStrayEndOfRole(action, scope, asHandler);
        if (action.isInclude()) problems.check(() -> checkKeys(written, call, Vocabulary.INCLUDE, asHandler));
        // A test does this for the bundled roles.
        if (!loader.roleFolders().isBundled(outer.folder()))
            UnknownNames.warnOf(
                    written, problems.ofUnknownNames(loader.documents().warnings()));

        if (call.name().equals("local_action")) {
            scope = scope.with(Keyword.DELEGATE_TO, new Node.Scalar(Value.of("localhost"), written.origin()));
        }
        Optional<Loop> loop = Loop.of(written);
        if (!action.isImport()) {
            action.argument("apply").filter(apply -> action.isInclude()).ifPresent(Vocabulary.APPLY::check);
            return List.of(new Task(action, loop, tags(scope), written, scope, outer));
        }
        if (loop.isPresent()) {
            throw new InputException(loop.get().source().origin(), "an import cannot loop; use an include");
        }
        checkKeys(written, call, Vocabulary.IMPORT, false);
        return imported(action, written, scope, asHandler);
    }

    private static void refuseStrayEndOfRole(Action action, Scope scope, boolean asHandler) {
        if (!action.module().equals("meta") || (scope.role().isPresent() && !asHandler)) return;
        action.argument(ModuleCatalog.FREE_FORM)
                .filter(word -> word.value().equals(Value.of("end_role")))
                .ifPresent(word -> {
                    throw new InputException(
                            word.origin(), "'end_role' belongs among a role's tasks; here, use 'end_host'");
                });
    }

    private void checkKeys(Node.Mapping task, Node.Entry call, Vocabulary vocabulary, boolean asHandler) {
        problems.requireAll(task.entries(), entry -> {
            String key = entry.name();
            if (key.equals(call.name()) || vocabulary.has(key) || Loop.isKey(key)) return;
            if (asHandler && key.equals("listen")) return;
            if (loader.modules()
                    .find(call.name())
                    .filter(module -> module.declares(key))
                    .isPresent()) {
                throw new InputException(
                        entry.key().origin(), "'" + key + "' is a parameter; indent it under '" + call.name() + "'");
            }
            throw vocabulary.refusal(entry);
        });
    }

    private List<Item> imported(Action action, Node.Mapping written, Scope scope, boolean asHandlers) {
        Origin origin = written.origin();
        if (!action.bundles().isEmpty()) throw new InputException(origin, "write an import's arguments out one by one");
        Map<String, Value> arguments = new LinkedHashMap<>();
        action.arguments().forEach((name, node) -> arguments.put(name, early.value(node, scope)));
        if (action.module().equals("import_role")) {
            return roles.requested(RoleRequest.of(arguments, true), Scope.ownVariables(written), origin, scope);
        }
        Value file = arguments.getOrDefault("file", arguments.getOrDefault(ModuleCatalog.FREE_FORM, Value.NONE));
        return file(locate(PythonText.str(file).strip(), origin, scope), scope, asHandlers);
    }

    private Set<String> tags(Scope scope) {
        Set<String> tags = new TreeSet<>();
        for (Node setting : scope.settings(Keyword.TAGS)) {
            setting.oneOrMany().forEach(tag -> addTags(Values.reveal(early.value(tag, scope)), tags));
        }
        return tags;
    }

    private static void addTags(Value written, Set<String> tags) {
        if (written instanceof Value.Seq list) list.items().forEach(item -> addTags(item, tags));
        else for (String tag : PythonText.str(written).split(",", -1)) tags.add(tag.strip());
    }
}
