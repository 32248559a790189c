package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a playbook's plays, and those of the playbooks that it imports. */
final class PlayReader {
    private final Loader loader;
    private final Problems problems;

    PlayReader(Loader loader, Problems problems) {
        this.loader = loader;
        this.problems = problems;
    }

    /** The imported variables are those written on the imports that led here, innermost first. */
    List<Play> playbook(Scope scope, List<Map<String, Value>> imported, int depth) {
        Node document = loader.document(scope.files().get(0));
        List<Node> entries = document.asList("a playbook");
        if (entries.isEmpty()) throw new InputException(document.origin(), "this playbook has no plays");
        return plays(entries, scope, imported, depth);
    }

    List<Play> plays(List<Node> entries, Scope scope, List<Map<String, Value>> imported, int depth) {
        List<Play> plays = new ArrayList<>();
        for (Node entry : entries) {
            problems.collect(() -> {
                Node.Mapping mapping = entry.asMapping("a play");
                Optional<Node> file =
                        mapping.get("import_playbook").or(() -> mapping.get("ansible.builtin.import_playbook"));
                if (file.isEmpty()) plays.add(play(withDefaults(mapping), scope, imported));
                else plays.addAll(importPlaybook(mapping, file.get(), scope, imported, depth + 1));
            });
        }
        return plays;
    }

    private Node.Mapping withDefaults(Node.Mapping play) {
        Origin settings = Origin.of("ansible.cfg or ANSIBLE_*");
        List<Node.Entry> entries = new ArrayList<>(play.entries());
        loader.playDefaults().forEach((keyword, value) -> {
            if (!play.has(keyword))
                entries.add(
                        new Node.Entry(new Node.Scalar(Value.of(keyword), settings), new Node.Scalar(value, settings)));
        });
        return new Node.Mapping(entries, play.shadowed(), play.origin());
    }

    private List<Play> importPlaybook(
            Node.Mapping entry, Node name, Scope scope, List<Map<String, Value>> imported, int depth) {
        Vocabulary.PLAYBOOK_IMPORT.check(entry);
        problems.refuseNesting(depth, name.origin());
        List<Map<String, Value>> variables = withOwn(entry, imported);
        String written = new EarlyValues(loader, variables).text(name, scope);
        Path beside = scope.playbookFolder().resolve(written).normalize();
        Path file = Files.isRegularFile(beside)
                ? beside
                : loader.collections().playbook(written).orElse(beside);
        if (!Files.isRegularFile(file))
            throw new InputException(name.origin(), "there is no playbook '" + written + "'");
        return playbook(scope.within(entry).without(Keyword.VARS).inPlaybook(file), variables, depth);
    }

    private Play play(Node.Mapping written, Scope outer, List<Map<String, Value>> imported) {
        refuseTask(written);
        problems.collect(() -> check(written));
        problems.collect(() -> Question.in(written));
        problems.collect(() -> new ModuleDefaults(loader.modules()).check(written));
        List<Map<String, Value>> variables = withOwn(written, imported);
        Scope scope = outer.within(written).without(Keyword.VARS);
        TaskReader reader = new TaskReader(loader, variables, problems);

        List<Item> before = reader.section(written, "pre_tasks", scope, false);
        List<Item> main = new ArrayList<>();
        for (Node entry :
                written.get("roles").map(node -> node.asList("'roles'")).orElse(List.of())) {
            problems.collect(() -> main.addAll(reader.roles().listed(entry, scope)));
        }
        main.addAll(reader.section(written, "tasks", scope, false));
        List<Item> after = reader.section(written, "post_tasks", scope, false);
        reader.addHandlers(reader.section(written, "handlers", scope, true));

        Node hosts = written.get("hosts")
                .orElseThrow(() -> new InputException(written.origin(), "a play needs 'hosts', such as 'hosts: all'"));
        Fragment found = reader.fragment(main);
        Play play = new Play(
                written,
                hosts,
                variables,
                scope,
                gathering(written, scope, reader),
                List.of(before, main, after),
                found.handlers(),
                found.roles());
        play.variableFiles().forEach(names -> problems.collect(() -> readIfNotTemplated(names, scope)));
        return play;
    }

    private void refuseTask(Node.Mapping play) {
        for (Node.Entry entry : play.entries()) {
            if (Vocabulary.PLAY.has(entry.name())
                    || loader.modules().find(entry.name()).isEmpty()) continue;
            throw new InputException(
                    entry.key().origin(),
                    "'%s' is not a keyword of a play; a task goes under 'tasks:', after '- hosts: ...'"
                            .formatted(entry.name()));
        }
    }

    private static void check(Node.Mapping play) {
        Vocabulary.PLAY.check(play);
        Settings.check(play);
        play.get("strategy")
                .filter(name -> !(name.value() instanceof Value.Template))
                .ifPresent(name -> Strategy.named(name.asText("'strategy'"), name.origin()));
        Settings.requireOneOf(
                play, "order", List.of("inventory", "reverse_inventory", "sorted", "reverse_sorted", "shuffle"));
    }

    private void readIfNotTemplated(List<Node> names, Scope scope) {
        if (names.isEmpty() || names.stream().anyMatch(name -> name.value() instanceof Value.Template)) return;
        List<String> files =
                names.stream().map(name -> name.asText("a file name")).toList();
        loader.variableFile(files, names.get(0).origin(), scope);
    }

    private Task gathering(Node.Mapping play, Scope scope, TaskReader reader) {
        Map<String, Node> arguments = new HashMap<>();
        for (String keyword : List.of("gather_subset", "gather_timeout", "fact_path"))
            play.get(keyword).ifPresent(setting -> arguments.put(keyword, setting));
        Node.Entry name = new Node.Entry(
                new Node.Scalar(Value.of("name"), play.origin()),
                new Node.Scalar(Value.of("Gathering Facts"), play.origin()));
        Node.Mapping written = new Node.Mapping(List.of(name), play.origin());
        List<Action> defaults = new ArrayList<>();
        problems.collect(() -> defaults.addAll(
                reader.actions().defaults(loader.modules().find("setup").orElseThrow(), scope)));
        Scope everyHost = scope.without(Keyword.RUN_ONCE);
        return new Task(
                new Action("setup", arguments, List.of(), defaults),
                Optional.empty(),
                Set.of("always"),
                written,
                everyHost,
                scope);
    }

    private static List<Map<String, Value>> withOwn(Node.Mapping entry, List<Map<String, Value>> stronger) {
        List<Map<String, Value>> layers = new ArrayList<>(stronger);
        entry.get("vars").ifPresent(vars -> layers.add(0, Scope.variablesIn(vars)));
        return layers;
    }
}
