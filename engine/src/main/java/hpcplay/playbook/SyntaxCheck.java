package hpcplay.playbook;

import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Inputs;
import hpcplay.source.Node;
import hpcplay.source.Warnings;
import hpcplay.source.Yaml;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Loads all that a run could, to tell everything that hpcplay lacks at once. What the playbook names outright gives
 * errors. A file that it only may use, depending on variables, gives warnings.
 */
public final class SyntaxCheck {
    /** A file or role to read. The doubt says why a run might never read it. */
    private record Lead(List<?> key, Optional<String> doubt, Consumer<Problems> reading) {}

    private final Loader loader;
    private final Warnings warnings;
    private final Problems errors = new Problems(true);
    private final Deque<Lead> certain = new ArrayDeque<>();
    private final Deque<Lead> doubtful = new ArrayDeque<>();
    private final Set<List<?>> followed = new HashSet<>();
    private final Set<String> reported = new HashSet<>();
    private final Set<Path> scanned = new HashSet<>();

    public SyntaxCheck(Loader loader) {
        this.loader = loader;
        this.warnings = loader.documents().warnings();
    }

    /** Gives the plays, or throws an {@link InvalidPlaybook} with all errors, in the order of their files and lines. */
    public List<Play> check(List<Path> playbooks) {
        List<Play> plays = new ArrayList<>();
        for (Path file : playbooks) {
            add(
                    List.of("playbook", file),
                    Optional.empty(),
                    problems -> loader.playbook(file, problems).forEach(play -> {
                        plays.add(play);
                        play(play);
                    }));
        }
        while (!certain.isEmpty() || !doubtful.isEmpty())
            follow(certain.isEmpty() ? doubtful.remove() : certain.remove());
        if (errors.all().isEmpty()) return plays;
        throw new InvalidPlaybook(errors.all().stream()
                .sorted(Comparator.comparing(
                        InputException::origin,
                        Comparator.comparing(Origin::file)
                                .thenComparing(Origin::line)
                                .thenComparing(Origin::column)))
                .toList());
    }

    private void add(List<?> key, Optional<String> doubt, Consumer<Problems> reading) {
        (doubt.isEmpty() ? certain : doubtful).add(new Lead(key, doubt, reading));
    }

    private void follow(Lead lead) {
        if (!followed.add(lead.key())) return;
        Problems problems = new Problems(true);
        problems.collect(() -> lead.reading().accept(problems));
        // Whole files, so that variables count too, and tasks that could not be read.
        for (Path file : loader.documents().inputs().files()) {
            if (scanned.add(file)
                    && file.toString().matches(".*\\.ya?ml")
                    && !loader.roleFolders().isBundled(file)) problems.collect(() -> scan(file, problems));
        }
        for (InputException found : problems.all()) {
            if (!reported.add(found.origin() + found.problem())) continue;
            lead.doubt()
                    .ifPresentOrElse(
                            doubt -> warnings.warn(found.origin(), found.problem() + " (only if " + doubt + ")"),
                            () -> errors.add(found));
        }
    }

    private void scan(Path file, Problems problems) {
        UnknownNames.warnOf(loader.documents().node(file), problems.ofUnknownNames(warnings));
    }

    private void play(Play play) {
        List<Item> items = play.stages().stream().flatMap(List::stream).toList();
        fragment(play, new Fragment(items, play.handlers(), play.roles()), Optional.empty());
        if (loader.roleFolders().isBundled(play.scope().folder())) return;
        plugins(play.scope().playbookFolder());
        for (String kind : List.of("group_vars", "host_vars")) {
            variablesBelow(play.scope().playbookFolder().resolve(kind), "a task uses this variable");
        }
    }

    private void fragment(Play play, Fragment fragment, Optional<String> doubt) {
        fragment.roles().forEach(this::role);
        for (Task task : Stream.concat(Item.tasksIn(fragment.items()).stream(), fragment.handlers().stream())
                .toList()) {
            if (loader.roleFolders().isBundled(task.scope().folder())) continue;
            task.scope().roles().forEach(this::role);
            switch (task.action().module()) {
                case "include_tasks" -> includeTasks(play, task, doubt.or(() -> guardOf(task)));
                case "include_role" -> includeRole(play, task, doubt.or(() -> guardOf(task)));
                case "include_vars" -> data(task, "vars", doubt, this::scan, "file", ModuleCatalog.FREE_FORM);
                case "template" ->
                    data(
                            task,
                            "templates",
                            doubt,
                            hasOwnDelimiters(task) ? (file, problems) -> {} : this::template,
                            "src");
                default -> {}
            }
        }
    }

    /** Its templates and variable files can be reached in ways that cannot be followed, such as lookups. */
    private void role(Role role) {
        if (loader.roleFolders().isBundled(role.folder()) || !followed.add(List.of("role", role.folder()))) return;
        plugins(role.folder());
        role.collection().flatMap(loader.collections()::folder).ifPresent(this::plugins);
        String doubt = "the role uses this file";
        variablesBelow(role.folder().resolve("vars"), doubt);
        Inputs.below(role.folder().resolve("templates"))
                .forEach(file ->
                        add(List.of("templates", file), Optional.of(doubt), problems -> template(file, problems)));
    }

    private void variablesBelow(Path folder, String doubt) {
        if (!Files.isDirectory(folder)) return;
        Documents.filesBelow(folder)
                .forEach(file -> add(List.of("vars", file), Optional.of(doubt), problems -> scan(file, problems)));
    }

    private void plugins(Path folder) {
        if (followed.add(List.of("plugins", folder))) PythonPlugins.warnOf(folder, warnings);
    }

    private void template(Path file, Problems problems) {
        UnknownNames.warnOfTemplate(file, problems.ofUnknownNames(warnings));
    }

    private static boolean hasOwnDelimiters(Task task) {
        return task.action().arguments().keySet().stream().anyMatch(name -> name.endsWith("_start_string"));
    }

    private void data(
            Task task,
            String folder,
            Optional<String> doubt,
            BiConsumer<Path, Problems> reading,
            String... parameters) {
        for (Candidates.Name name : names(task, parameters)) {
            if (name.text().matches("\\{\\{[^}]*}}")) continue;
            for (Path file :
                    Candidates.files(name, text -> task.scope().searchPath().candidates(folder, text))) {
                add(List.of(folder, file), doubt.or(() -> doubtOf(name)), problems -> reading.accept(file, problems));
            }
        }
    }

    private void includeTasks(Play play, Task task, Optional<String> doubt) {
        List<Candidates.Name> names = names(task, "file", ModuleCatalog.FREE_FORM);
        boolean found = false;
        for (Candidates.Name name : names) {
            List<Path> files = Candidates.files(name, text -> TaskReader.places(text, task.scope())).stream()
                    .filter(file -> name.certain() || mayHoldTasks(file, task))
                    .toList();
            found |= !files.isEmpty();
            if (name.certain() && files.isEmpty()) missing(task, name.text(), doubt);
            for (Path file : files) {
                Optional<String> own = doubtOf(name).or(() -> doubt);
                add(
                        List.of("tasks", file, task.scope().role().map(Role::folder)),
                        own,
                        problems -> fragment(play, loader.tasks(play, task, file.toString(), Map.of(), problems), own));
            }
        }
        if (!found && names.stream().noneMatch(Candidates.Name::certain)) notFollowed(task);
    }

    /** Public roles keep a file for each system, behind a condition. */
    private static Optional<String> guardOf(Task include) {
        return include.scope().conditions().isEmpty() ? Optional.empty() : Optional.of("the include's condition holds");
    }

    private void missing(Task task, String name, Optional<String> doubt) {
        add(
                List.of("missing", task.origin(), name),
                doubt,
                problems -> problems.add(new InputException(task.origin(), "there is no task file '" + name + "'")));
    }

    /** A pattern also matches the files that led here, playbooks and files of variables. */
    private boolean mayHoldTasks(Path file, Task include) {
        if (include.scope().files().contains(file) || !file.toString().matches(".*\\.ya?ml")) return false;
        try {
            // Not through the run's documents, which would count the file as read.
            return Yaml.load(file, (origin, problem) -> {}) instanceof Node.Sequence list
                    && list.items().stream()
                            .allMatch(item -> item instanceof Node.Mapping entry
                                    && Stream.of("hosts", "src", "import_playbook", "ansible.builtin.import_playbook")
                                            .noneMatch(entry::has));
        } catch (InputException reportedWhenFollowed) {
            return true;
        }
    }

    private void includeRole(Play play, Task task, Optional<String> doubt) {
        List<Map<String, Value>> requests = List.of(Map.of());
        for (String parameter : task.action().arguments().keySet()) {
            if (!parameter.matches("name|role|\\w+_from")) continue;
            List<Candidates.Name> names = names(task, parameter);
            if (names.stream().anyMatch(name -> !name.certain())) notFollowed(task);
            requests = requests.stream()
                    .flatMap(request -> names.stream()
                            .filter(Candidates.Name::certain)
                            .map(name -> with(request, parameter, name.text())))
                    .toList();
            // Which items of the loop go together is lost here.
            if (requests.size() > names.size() && names.size() > 1) requests = List.of();
        }
        if (requests.isEmpty() || !task.action().bundles().isEmpty()) {
            notFollowed(task);
            return;
        }
        for (Map<String, Value> arguments : requests) {
            RoleRequest request = RoleRequest.of(arguments, true);
            add(
                    List.of("include_role", request, task.scope().folder()),
                    doubt,
                    problems -> fragment(play, loader.role(play, task, request, Map.of(), problems), doubt));
        }
    }

    private static Map<String, Value> with(Map<String, Value> arguments, String name, String value) {
        Map<String, Value> more = new LinkedHashMap<>(arguments);
        more.put(name, Value.of(value));
        return more;
    }

    private void notFollowed(Task include) {
        warnings.warn(include.origin(), "what this includes is known only in a run, so it was not checked");
    }

    private static List<Candidates.Name> names(Task task, String... parameters) {
        return Stream.of(parameters)
                .flatMap(parameter -> task.action().argument(parameter).stream())
                .flatMap(written -> new Candidates(task).names(written).stream())
                .toList();
    }

    private static Optional<String> doubtOf(Candidates.Name name) {
        return name.certain() ? Optional.empty() : Optional.of("the run takes this file for '" + name.text() + "'");
    }
}
