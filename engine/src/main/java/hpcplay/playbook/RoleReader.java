package hpcplay.playbook;

import hpcplay.source.Definitions;
import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds roles and reads them, each after its dependencies. */
final class RoleReader {
    /** One place that asks for a role. Only an include or import has task variables. A short name is looked for in the collections. */
    private record Use(
            RoleRequest request,
            Node.Mapping entry,
            Optional<Map<String, Value>> taskVariables,
            List<String> collections,
            Origin origin) {}

    private record Place(String name, Optional<String> collection, Path folder) {}

    /** A role with its variables, before its tasks are read. */
    private record Found(Use use, Role role, Node.Mapping meta, boolean repeatable, List<Found> dependencies) {}

    private final Loader loader;
    private final EarlyValues early;
    private final Problems problems;
    private final TaskReader tasks;
    private final List<Role> exposed = new ArrayList<>();

    RoleReader(Loader loader, EarlyValues early, Problems problems, TaskReader tasks) {
        this.loader = loader;
        this.early = early;
        this.problems = problems;
        this.tasks = tasks;
    }

    List<Role> exposed() {
        return List.copyOf(exposed);
    }

    /** An entry of a play's {@code roles}. */
    List<Item> listed(Node entry, Scope scope) {
        return read(use(entry, scope, collectionsIn(scope)), scope);
    }

    /** The variables are the task's own and its loop's, which tell this use of the role from others. */
    List<Item> requested(RoleRequest request, Map<String, Value> variables, Origin origin, Scope scope) {
        Node.Mapping entry = new Node.Mapping(List.of(), origin);
        return read(
                new Use(request, entry, Optional.of(variables), collectionsIn(scope), origin), scope.calledByItsRole());
    }

    private static List<String> collectionsIn(Scope scope) {
        return Stream.concat(
                        scope.role().flatMap(Role::collection).stream(),
                        names(scope.setting(Keyword.COLLECTIONS)).stream())
                .toList();
    }

    private List<Item> read(Use use, Scope scope) {
        Found found =
                find(use, scope, scope.role().map(Role::folder), scope.files().size());
        if (use.request().exposed()) exposed.add(found.role());
        return items(found, scope);
    }

    private Use use(Node written, Scope scope, List<String> collections) {
        Node.Mapping entry =
                written instanceof Node.Mapping mapping ? mapping : new Node.Mapping(List.of(), written.origin());
        Node name = written instanceof Node.Scalar
                ? written
                : entry.get("role")
                        .or(() -> entry.get("name"))
                        .orElseThrow(() -> new InputException(written.origin(), "name the role with 'role: NAME'"));
        Settings.check(entry);
        new ModuleDefaults(loader.modules()).check(entry);
        for (Node.Entry key : entry.entries()) {
            if (Vocabulary.isUnsupported(key.name())) throw Vocabulary.ROLE.refusal(key);
        }
        return new Use(
                new RoleRequest(early.text(name, scope), Map.of(), true, false, true),
                entry,
                Optional.empty(),
                Stream.concat(names(entry.get("collections")).stream(), collections.stream())
                        .toList(),
                name.origin());
    }

    private Found find(Use use, Scope scope, Optional<Path> asker, int depth) {
        problems.refuseNesting(depth, use.origin());
        Place place = locate(use, scope, asker);
        Path folder = place.folder();
        Node.Mapping meta = Documents.spellings(folder.resolve("meta"), "main").stream()
                .findFirst()
                .map(file -> Vocabulary.ROLE_META.check(loader.document(file)))
                .orElseGet(() -> new Node.Mapping(List.of(), use.origin()));
        List<String> collections = Stream.concat(place.collection().stream(), names(meta.get("collections")).stream())
                .toList();
        Set<String> needed = new LinkedHashSet<>();
        List<Found> dependencies = new ArrayList<>();
        List<Map<String, Value>> defaults = new ArrayList<>();
        List<Map<String, Value>> variables = new ArrayList<>();
        for (Node entry : meta.get("dependencies")
                .map(node -> node.asList("'dependencies'"))
                .orElse(List.of())) {
            problems.collect(() ->
                    dependencies.add(find(use(entry, scope, collections), scope, Optional.of(folder), depth + 1)));
        }
        for (Found dependency : dependencies) {
            needed.addAll(dependency.role().dependencies());
            needed.add(dependency.role().name());
            defaults.addAll(dependency.role().defaults());
            variables.addAll(dependency.role().variables());
        }
        defaults.add(variables(use, folder, "defaults"));
        variables.add(variables(use, folder, "vars"));
        Map<String, Value> own = Scope.ownVariables(use.entry());
        boolean repeatable = use.request().repeatable()
                || meta.get("allow_duplicates")
                        .flatMap(node -> Values.asBoolean(node.value()))
                        .orElse(false);
        Role role = new Role(place.name(), place.collection(), folder, List.copyOf(needed), defaults, variables, own);
        return new Found(use, role, meta, repeatable, dependencies);
    }

    private List<Item> items(Found found, Scope outer) {
        Use use = found.use();
        Map<String, Value> parameters = Definitions.of(new Node.Mapping(
                use.entry().entries().stream()
                        .filter(entry -> !Vocabulary.ROLE.has(entry.name()))
                        .toList(),
                use.origin()));
        List<Node.Entry> keywords = use.entry().entries().stream()
                .filter(entry ->
                        Vocabulary.ROLE.has(entry.name()) && !entry.name().equals("vars"))
                .toList();
        Scope scope = outer.within(new Node.Mapping(keywords, use.origin()))
                .withParameters(parameters)
                .inRole(found.role(), found.meta().get("collections"));

        List<Item> items = new ArrayList<>();
        found.dependencies().forEach(dependency -> items.addAll(items(dependency, scope)));
        Path folder = found.role().folder();
        // A handler runs because it was notified, whatever has become of the role's condition since.
        entryFile(use, folder, "handlers")
                .ifPresent(file -> tasks.addHandlers(tasks.file(file, scope.without(Keyword.WHEN), true)));
        List<Item> body = new ArrayList<>();
        if (use.request().validated()) {
            String entryPoint = use.request().entryFiles().getOrDefault("tasks", "main");
            problems.collect(() -> new ArgumentSpecs(found.role(), found.meta(), loader.documents())
                    .validation(entryPoint, parameters, scope)
                    .ifPresent(body::add));
        }
        entryFile(use, folder, "tasks").ifPresent(file -> body.addAll(tasks.file(file, scope, false)));
        items.add(new Item.RoleTasks(identity(use, folder), found.repeatable(), body));
        return items;
    }

    private static Value identity(Use use, Path folder) {
        Map<String, Value> settings = use.entry().value().fields();
        settings.keySet().removeAll(List.of("role", "name"));
        use.taskVariables().ifPresent(settings::putAll);
        // Equal templates differ in where they were written, which must not count.
        String written = PythonText.repr(Value.Dict.of(new TreeMap<>(settings)));
        return Values.from(List.of(
                folder.getFileSystem().provider().getScheme() + ":" + folder.toAbsolutePath(),
                use.request().entryFiles(),
                use.taskVariables().isPresent(),
                written));
    }

    private Map<String, Value> variables(Use use, Path folder, String kind) {
        return entryFile(use, folder, kind).map(loader.documents()::variablesAt).orElse(Map.of());
    }

    /** "main" may be missing; a file that was asked for by name may not. */
    private static Optional<Path> entryFile(Use use, Path folder, String kind) {
        String name = use.request().entryFiles().get(kind);
        Optional<Path> file = Documents.spellings(folder.resolve(kind), name == null ? "main" : name).stream()
                .findFirst();
        if (file.isEmpty() && name != null) {
            throw new InputException(
                    use.origin(),
                    "role '%s' has no %s/%s".formatted(use.request().name(), kind, name));
        }
        return file;
    }

    /** The asker is the folder of the role that needs this one. */
    private Place locate(Use use, Scope scope, Optional<Path> asker) {
        String name = use.request().name();
        List<String> searched = new ArrayList<>(use.collections());
        loader.collections().around(scope.files().get(0)).ifPresent(searched::add);
        Optional<InstalledCollections.Member> member = loader.collections().role(name, searched);
        if (member.isPresent()) {
            String collection = member.get().collection();
            return new Place(
                    collection + "." + member.get().name(),
                    Optional.of(collection),
                    member.get().folder());
        }
        Path folder = loader.roleFolders()
                .find(name, scope.playbookFolder(), asker)
                .orElseThrow(() -> noSuchRole(use, loader.roleFolders().names(scope.playbookFolder(), asker)));
        if (!loader.roleFolders().isBundled(scope.folder())) {
            loader.roleFolders()
                    .hiddenBy(folder, name)
                    .ifPresent(own -> loader.documents()
                            .warnings()
                            .warn(
                                    use.origin(),
                                    "this is hpcplay's role '%s'; for %s, name its folder in ANSIBLE_ROLES_PATH"
                                            .formatted(name, own)));
        }
        return new Place(name, Optional.empty(), folder);
    }

    private InputException noSuchRole(Use use, List<String> known) {
        String name = use.request().name();
        String suggestion = Spelling.suggestion(name, known);
        String hint = "; "
                + loader.collections()
                        .absence(name)
                        .orElse(
                                "put it in 'roles' beside the playbook, or name its folder in roles_path or ANSIBLE_ROLES_PATH");
        return new InputException(
                use.origin(), "there is no role '" + name + "'" + (suggestion.isEmpty() ? hint : suggestion));
    }

    private static List<String> names(Optional<Node> collections) {
        return collections.map(Node::oneOrMany).orElse(List.of()).stream()
                .map(name -> name.asText("a collection's name"))
                .toList();
    }
}
