package hpcplay.run;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.playbook.Action;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Inputs;
import hpcplay.source.Node;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Evaluates a task's arguments and environment, and tells the run's inputs where each secret among them came from. */
record TaskArguments(Task task, ModuleSpec spec, Evaluation evaluation, boolean noLog, Documents documents) {
    /** These say where and how, so even under {@code no_log} what they are computed from is no secret. */
    static final Set<String> PLAIN = Set.of(
            "dest", "path", "src", "owner", "group", "mode", "state", "chdir", "creates", "removes", "create", "file");

    /** Empty if they are known only after apply. */
    Optional<Map<String, Value>> evaluate() {
        Optional<Map<String, Value>> own = evaluate(task.action(), name -> true);
        if (own.isEmpty()) return own;
        Map<String, Value> arguments = own.get();
        // An argument that is omitted is left out altogether, and does not get its default.
        Set<String> taken = new HashSet<>(task.action().arguments().keySet());
        List<Action> defaults = task.action().defaults();
        for (int i = defaults.size() - 1; i >= 0; i--) {
            taken.addAll(arguments.keySet());
            Optional<Map<String, Value>> more =
                    evaluate(defaults.get(i), name -> taken.stream().noneMatch(given -> isSame(name, given)));
            if (more.isEmpty()) return more;
            arguments.putAll(more.get());
        }
        return own;
    }

    /** Whether the parameter is a secret, or would be with a {@code vtype} that is not written out. */
    static boolean mayBeSecret(String name, Task task, ModuleSpec spec) {
        if (!spec.has(name, Parameter.Trait.SECRET_BY_TYPE)) return spec.has(name, Parameter.Trait.SECRET);
        return task.action()
                .argumentOrDefault("vtype")
                .filter(node ->
                        node.value() instanceof Value.Text type && !type.value().equals("password"))
                .isEmpty();
    }

    private boolean isSame(String one, String other) {
        return one.equals(other) || (spec.declares(one) && spec.parameter(one).equals(spec.parameter(other)));
    }

    private Optional<Map<String, Value>> evaluate(Action action, Predicate<String> wanted) {
        Map<String, Value> arguments = new LinkedHashMap<>();
        for (Node bundle : action.bundles()) {
            Value value = value(bundle, noLog);
            if (value instanceof Value.Unknown) return Optional.empty();
            Map<String, Value> fields = fields(value, bundle, "arguments");
            if (fields.keySet().stream().anyMatch(name -> mayBeSecret(name, task, spec))) value(bundle, true);
            fields.keySet().removeIf(wanted.negate());
            spec.refuseComputedExpressions(fields, bundle.origin());
            arguments.putAll(fields);
        }
        action.arguments().forEach((name, node) -> {
            if (!wanted.test(name)) return;
            boolean secret = mayBeSecret(name, task, spec) || (noLog && !PLAIN.contains(name));
            boolean silenced = isSilenced(name) || isEncrypted(name, node);
            Value value = spec.has(name, Parameter.Trait.UNEVALUATED) ? node.value() : value(node, secret || silenced);
            if (!value.equals(Value.OMIT) && !value.equals(Values.secret(Value.OMIT)))
                arguments.put(
                        evaluation.text(Node.Scalar.written(name, node.origin())),
                        silenced ? Values.secret(value) : value);
        });
        return Optional.of(arguments);
    }

    /** Under {@code no_log}, the task's own variables are secret; those that it inherits are shared with open tasks. */
    Map<String, Value> environment() {
        Map<String, Value> environment = new LinkedHashMap<>();
        for (Node setting : task.scope().settings(Keyword.ENVIRONMENT)) {
            boolean secret = noLog
                    && task.written().get("environment").filter(setting::equals).isPresent();
            for (Node node : setting.oneOrMany()) {
                Value value = value(node, secret);
                environment.putAll(fields(secret ? Values.secret(value) : value, node, "environment variables"));
            }
        }
        return environment;
    }

    /** Whether the task makes this one argument a secret, as {@code opts_no_log} does {@code opts}. */
    private boolean isSilenced(String name) {
        return spec.declares(name + "_no_log")
                && task.action()
                        .argumentOrDefault(name + "_no_log")
                        .flatMap(node -> Values.asBoolean(evaluation.value(node)))
                        .orElse(false);
    }

    /** Whether the argument is data that was written in an encrypted file. */
    private boolean isEncrypted(String name, Node node) {
        return documents.isEncrypted(node.origin())
                && !PLAIN.contains(name)
                && !spec.has(name, Parameter.Trait.UNEVALUATED)
                && Values.decrypted(node.value()) instanceof Value.Secret;
    }

    private Value value(Node node, boolean secret) {
        if (!secret) return evaluation.value(node);
        if (Inputs.mayBeWrittenOut(PythonText.str(node.value())))
            documents.inputs().secretAt(node.origin());
        return evaluation.forSecret().value(node);
    }

    /** The entries of a mapping, each secret if the whole is. */
    private static Map<String, Value> fields(Value value, Node written, String what) {
        if (value instanceof Value.Secret secret) {
            Map<String, Value> fields = fields(secret.revealed(), written, what);
            fields.replaceAll((name, field) -> Values.secret(field));
            return fields;
        }
        if (value instanceof Value.Dict dict) return dict.fields();
        if (value instanceof Value.Omit) return new LinkedHashMap<>();
        if (value instanceof Value.Unknown) return new LinkedHashMap<>(Map.of(what, value));
        throw new InputException(written.origin(), "this must give a mapping of " + what);
    }
}
