package hpcplay.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.HpcModules;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A module's help, from its own declaration. Names stand in backticks, as in Markdown. */
public record ModuleHelp(ModuleSpec spec) {
    /** A parameter. The fallback is "required", its default, or empty. */
    public record Row(String names, String fallback, String meaning) {}

    /** The modules that only serve the bundled roles are left out. */
    public static List<ModuleHelp> all() {
        Modules modules = new Modules();
        List<String> internal =
                HpcModules.all().stream().map(module -> module.spec().name()).toList();
        return modules.names().stream()
                .filter(name -> !internal.contains(name))
                .map(name -> new ModuleHelp(modules.get(name).spec()))
                .toList();
    }

    /** Its summary, and the rules between its parameters. */
    public String description() {
        StringBuilder text = new StringBuilder(spec.summary());
        for (ModuleSpec.Rule rule : spec.rules()) {
            text.append(rule.needed() ? " It needs exactly one of " : " It takes at most one of ")
                    .append(rule.among().stream().map(ModuleHelp::label).collect(joining(", ")))
                    .append(".");
        }
        if (spec.takesAnyName()) text.append(" It takes variables of any name.");
        return text.toString();
    }

    public List<Row> rows() {
        return spec.parameters().stream().map(ModuleHelp::row).toList();
    }

    /** A list of tasks. */
    public String example() {
        try (InputStream tasks = ModuleHelp.class.getResourceAsStream("/examples/" + spec.name() + ".yml")) {
            return new String(requireNonNull(tasks).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Row row(Parameter<?> parameter) {
        String names = label(parameter) + (parameter.aliases().isEmpty() ? "" : " (" + code(parameter.aliases()) + ")");
        List<String> meaning = new ArrayList<>(List.of(parameter.help()));
        if (!parameter.choices().isEmpty()) meaning.add("One of " + code(parameter.choices()) + ".");
        if (parameter.is(Parameter.Trait.SECRET)) meaning.add("Kept secret.");
        String fallback = parameter.is(Parameter.Trait.REQUIRED)
                ? "required"
                : writtenDefault(parameter)
                        .map(written -> code(List.of(written)))
                        .orElse("");
        return new Row(names, fallback, String.join(" ", meaning));
    }

    private static Optional<String> writtenDefault(Parameter<?> parameter) {
        if (parameter.fallback().isEmpty()) return Optional.empty();
        if (!parameter.choices().isEmpty()) {
            return parameter.choices().stream()
                    .filter(choice -> parameter.reader().apply(Value.of(choice)).equals(parameter.fallback()))
                    .findFirst();
        }
        return parameter.fallback().map(ModuleHelp::written).filter(text -> !text.isEmpty());
    }

    /** A default of a module's own type has no written form; the help text describes it. */
    private static String written(Object value) {
        if (value instanceof Collection<?> items)
            return items.stream().map(ModuleHelp::written).collect(joining(","));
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
