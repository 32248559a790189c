package hpcplay.playbook;

import hpcplay.source.Documents;
import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A role's {@code argument_specs}: those of their own file if there is one, or else those of its meta file. */
record ArgumentSpecs(Role role, Node.Mapping meta, Documents documents) {
    private static final String KEY = "argument_specs";

    /** The task that checks the arguments of this entry point, if it has a specification. */
    Optional<Task> validation(String entryPoint, Map<String, Value> parameters, Scope scope) {
        return Documents.spellings(role.folder().resolve("meta"), KEY).stream()
                .findFirst()
                .map(file -> documents.node(file).asMapping("a file of argument specs"))
                .orElse(meta)
                .get(KEY)
                .flatMap(specs -> specs.asMapping("'" + KEY + "'").get(entryPoint))
                .map(spec -> spec.asMapping("an entry point"))
                .filter(spec -> !spec.entries().isEmpty())
                .map(spec -> task(entryPoint, spec, parameters, scope));
    }

    private Task task(String entryPoint, Node.Mapping spec, Map<String, Value> parameters, Scope scope) {
        Origin origin = spec.origin();
        Map<String, String> context = new LinkedHashMap<>();
        context.put("argument_spec_name", entryPoint);
        context.put("name", role.shortName());
        context.put("path", role.folder().toString());
        context.put("type", "role");
        Map<String, Node> arguments = new LinkedHashMap<>();
        arguments.put(
                "argument_spec",
                spec.get("options").orElse(new Node.Scalar(Value.NONE, origin)).asMapping("'options'"));
        arguments.put("provided_arguments", new Node.Scalar(Value.Dict.of(parameters), origin));
        arguments.put("validate_args_context", new Node.Scalar(Values.from(context), origin));
        String title = "Validating arguments against arg spec '" + entryPoint + "'"
                + spec.get("short_description")
                        .map(text -> " - " + PythonText.str(text.value()))
                        .orElse("");
        Node.Entry name =
                new Node.Entry(new Node.Scalar(Value.of("name"), origin), new Node.Scalar(Value.of(title), origin));
        return new Task(
                new Action("validate_argument_spec", arguments, List.of(), List.of()),
                Optional.empty(),
                Set.of("always"),
                new Node.Mapping(List.of(name), origin),
                scope,
                scope);
    }
}
