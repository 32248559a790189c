package hpcplay.module;

import static java.util.stream.Collectors.joining;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.HpcModules;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes docs/modules.md from the modules' own declarations. */
final class ModuleReference {
    private static final String INTRODUCTION = """
            # Module reference

            This page is generated from the code; [testing.md](testing.md) says how. A parameter that is not listed is an
            error. A name may carry its collection's prefix, such as `ansible.builtin.`. The modules that only serve the
            bundled roles are left out. The [README](../README.md) lists the pages on how modules work.

            """;

    private ModuleReference() {}

    static List<ModuleSpec> specs() {
        Modules modules = new Modules();
        List<String> internal =
                HpcModules.all().stream().map(module -> module.spec().name()).toList();
        return modules.names().stream()
                .filter(name -> !internal.contains(name))
                .map(name -> modules.get(name).spec())
                .toList();
    }

    static String page() {
        String index = specs().stream()
                .map(spec -> "[%1$s](#%1$s)".formatted(spec.name()))
                .collect(joining(",\n"));
        return INTRODUCTION + index + ".\n"
                + specs().stream().map(ModuleReference::section).collect(joining());
    }

    static String section(ModuleSpec spec) {
        StringBuilder text = new StringBuilder("\n## " + spec.name() + "\n\n" + spec.summary());
        for (ModuleSpec.Rule rule : spec.rules()) {
            text.append(rule.needed() ? " It needs exactly one of " : " It takes at most one of ")
                    .append(rule.among().stream().map(ModuleReference::label).collect(joining(", ")))
                    .append(".");
        }
        if (spec.takesAnyName()) text.append(" It takes variables of any name.");
        text.append("\n");
        if (!spec.parameters().isEmpty()) text.append("\n| Parameter | Default | Meaning |\n| --- | --- | --- |\n");
        spec.parameters().forEach(parameter -> text.append(row(parameter)));
        return text.toString();
    }

    private static String row(Parameter<?> parameter) {
        String names = label(parameter) + (parameter.aliases().isEmpty() ? "" : " (" + code(parameter.aliases()) + ")");
        List<String> meaning = new ArrayList<>(List.of(parameter.help()));
        if (!parameter.choices().isEmpty()) meaning.add("One of " + code(parameter.choices()) + ".");
        if (parameter.is(Parameter.Trait.SECRET)) meaning.add("Kept secret.");
        String fallback = parameter.is(Parameter.Trait.REQUIRED)
                ? "required"
                : writtenDefault(parameter)
                        .map(written -> code(List.of(written)))
                        .orElse("");
        return Stream.of(names, fallback, String.join(" ", meaning))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static Optional<String> writtenDefault(Parameter<?> parameter) {
        if (parameter.fallback().isEmpty()) return Optional.empty();
        if (!parameter.choices().isEmpty()) {
            return parameter.choices().stream()
                    .filter(choice -> parameter.reader().apply(Value.of(choice)).equals(parameter.fallback()))
                    .findFirst();
        }
        return parameter.fallback().map(ModuleReference::written).filter(text -> !text.isEmpty());
    }

    /** A default of a module's own type has no written form; the help text describes it. */
    private static String written(Object value) {
        if (value instanceof Collection<?> items)
            return items.stream().map(ModuleReference::written).collect(joining(","));
        if (value instanceof String text) return text.replace("\n", "\\n");
        return value instanceof Boolean || value instanceof Number ? value.toString() : "";
    }

    private static String label(Parameter<?> parameter) {
        return parameter.name().equals(ModuleSpec.FREE_FORM) ? "free-form text" : code(List.of(parameter.name()));
    }

    private static String code(List<String> words) {
        return words.stream().map(word -> "`" + word + "`").collect(joining(", "));
    }
}
