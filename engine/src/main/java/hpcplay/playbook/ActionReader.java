package hpcplay.playbook;

import static hpcplay.playbook.ModuleCatalog.FREE_FORM;

import hpcplay.playbook.ModuleCatalog.Signature;
import hpcplay.source.InputException;
import hpcplay.source.KeyValues;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a task's module and arguments, in any of the ways that Ansible lets them be written, and checks them. */
final class ActionReader {
    /** In a command line, only these are ours; any other name=value belongs to the command. */
    private static final Set<String> COMMAND_OPTIONS =
            Set.of("creates", "removes", "chdir", "executable", "stdin", "stdin_add_newline", "strip_empty_ends");

    private final ModuleCatalog modules;
    private final Problems problems;

    ActionReader(ModuleCatalog modules, Problems problems) {
        this.problems = problems;
        this.modules = modules;
    }

    /** The task's entry that names the module. */
    Node.Entry entry(Node.Mapping task) {
        List<Node.Entry> candidates = task.entries().stream()
                .filter(entry -> isAction(entry.name()) || !isKeyword(entry.name()))
                .toList();
        List<Node.Entry> actions = candidates.stream()
                .filter(entry ->
                        isAction(entry.name()) || modules.find(entry.name()).isPresent())
                .toList();
        if (candidates.isEmpty()) throw new InputException(task.origin(), "this task names no module");
        if (actions.isEmpty()) throw unknownModule(likeliestModule(candidates).key());
        if (actions.size() > 1) {
            throw new InputException(
                    actions.get(1).key().origin(),
                    "a task has one module, but this has '%s' and '%s'; indent a parameter, or start a task with '- '"
                            .formatted(actions.get(0).name(), actions.get(1).name()));
        }
        return actions.get(0);
    }

    Action read(Node.Entry entry, Optional<Node> args, Scope scope) {
        Node.Entry call = isAction(entry.name()) ? unwrap(entry.node()) : entry;
        Signature module = modules.find(call.name()).orElseThrow(() -> unknownModule(call.key()));
        List<Node.Entry> written = new ArrayList<>();
        List<Node> bundles = new ArrayList<>();
        args.ifPresent(node -> {
            if (isOneExpression(node)) bundles.add(node);
            else written.addAll(node.asMapping("'args'").entries());
        });
        if (isOneExpression(call.node()) && !module.declares(FREE_FORM)) bundles.add(call.node());
        else written.addAll(arguments(call.node(), module));

        Action action = new Action(module.name(), checked(written, module), bundles, defaults(module, scope));
        List<Action> parts =
                Stream.concat(Stream.of(action), action.defaults().stream()).toList();
        if (parts.stream().allMatch(part -> part.bundles().isEmpty())) {
            List<String> given = parts.stream()
                    .flatMap(part -> part.arguments().keySet().stream())
                    .toList();
            refuse(module.problem(given), call.key().origin());
        }
        return action;
    }

    List<Action> defaults(Signature module, Scope scope) {
        List<Action> defaults = new ArrayList<>();
        for (Node node : new ModuleDefaults(modules).of(module.name(), scope)) {
            boolean whole = isOneExpression(node);
            List<Node.Entry> entries = whole
                    ? List.of()
                    : node.asMapping("the defaults of " + module.name()).entries();
            defaults.add(
                    new Action(module.name(), checked(entries, module), whole ? List.of(node) : List.of(), List.of()));
        }
        return defaults;
    }

    /** Every argument that is wrong is reported. */
    private Map<String, Node> checked(List<Node.Entry> written, Signature module) {
        Map<String, Node> arguments = new LinkedHashMap<>();
        problems.requireAll(written, argument -> {
            refuseMisplacedKeyword(argument, module);
            refuse(
                    module.problem(argument.name(), argument.node().value()),
                    argument.key().origin());
            arguments.put(argument.name(), argument.node());
        });
        return arguments;
    }

    private static void refuseMisplacedKeyword(Node.Entry argument, Signature module) {
        String name = argument.name();
        if (name.equals("name") || module.declares(name) || !isKeyword(name)) return;
        module.problem(name, argument.node().value()).ifPresent(problem -> {
            throw new InputException(
                    argument.key().origin(),
                    "%s; if you mean the task's keyword, indent it as far as '%s'".formatted(problem, module.name()));
        });
    }

    /** Turns {@code action: copy a=b} and {@code action: {module: copy, a: b}} into {@code copy: ...}. */
    private static Node.Entry unwrap(Node action) {
        if (action instanceof Node.Scalar line) {
            String[] words = line.asText("'action'").strip().split("\\s+", 2);
            return new Node.Entry(line.withText(words[0]), line.withText(words.length > 1 ? words[1] : ""));
        }
        Node.Mapping mapping = action.asMapping("'action'");
        Node.Entry call = unwrap(
                mapping.get("module").orElseThrow(() -> new InputException(action.origin(), "add 'module: NAME'")));
        List<Node.Entry> arguments = new ArrayList<>(mapping.entries());
        arguments.removeIf(argument -> argument.name().equals("module"));
        if (arguments.isEmpty()) return call;
        if (call.node() instanceof Node.Scalar line) arguments.addAll(pairs(line, KeyValues.parse(line, name -> true)));
        return new Node.Entry(call.key(), new Node.Mapping(arguments, action.origin()));
    }

    private static List<Node.Entry> arguments(Node node, Signature module) {
        if (!(node instanceof Node.Scalar line) || line.isNull()) {
            return node.asMapping("the arguments of " + module.name()).entries();
        }
        boolean commandLine = module.declares(FREE_FORM) && module.declares("executable");
        return pairs(line, KeyValues.parse(line, name -> !commandLine || COMMAND_OPTIONS.contains(name)));
    }

    private static List<Node.Entry> pairs(Node.Scalar line, KeyValues parsed) {
        List<Node.Entry> entries = new ArrayList<>(parsed.pairs());
        if (!parsed.rest().isEmpty()) {
            Node.Scalar key = new Node.Scalar(Value.of(FREE_FORM), line.origin());
            entries.add(new Node.Entry(key, line.withText(parsed.rest().stripLeading())));
        }
        return entries;
    }

    private static boolean isOneExpression(Node node) {
        return node instanceof Node.Scalar scalar
                && scalar.value() instanceof Value.Template template
                && template.source().strip().matches("(?s)\\{\\{.*\\}\\}");
    }

    private static boolean isAction(String key) {
        return key.equals("action") || key.equals("local_action");
    }

    private static boolean isKeyword(String key) {
        return Vocabulary.TASK.has(key) || key.equals("listen") || Loop.isKey(key) || Vocabulary.isUnsupported(key);
    }

    /** Of several unknown keys, the one that does not look like a misspelt keyword. */
    private static Node.Entry likeliestModule(List<Node.Entry> unknown) {
        return unknown.stream()
                .filter(entry ->
                        Spelling.nearest(entry.name(), Vocabulary.TASK.keys()).isEmpty())
                .findFirst()
                .orElse(unknown.get(0));
    }

    private InputException unknownModule(Node.Scalar key) {
        String name = key.asText("a module's name");
        if (name.matches("(ansible\\.builtin\\.)?include")) {
            return new InputException(
                    key.origin(), "'include' is gone from Ansible; write include_tasks or import_tasks");
        }
        List<String> names = new ArrayList<>(modules.names());
        names.add("block");
        String shortName = name.substring(name.lastIndexOf('.') + 1);
        // Another collection's module is far likelier to be lacking than misspelt.
        boolean foreign = name.contains(".") && !name.startsWith("ansible.builtin.") && !names.contains(shortName);
        String suggestion = foreign
                ? "; hpcplay runs no Python modules, so do this with 'command' or 'script'"
                : Spelling.suggestion(shortName, names);
        return new InputException(key.origin(), "there is no module '" + name + "'" + suggestion);
    }

    private static void refuse(Optional<String> problem, Origin origin) {
        if (problem.isPresent()) throw new InputException(origin, problem.get());
    }
}
