package hpcplay.module;

import static java.util.stream.Collectors.joining;

import hpcplay.module.api.ModuleSpec;
import java.util.List;
import java.util.stream.Stream;

/** Writes docs/modules.md from the modules' own declarations. */
final class ModuleReference {
    private static final String INTRODUCTION = """
            # Module reference

            This page is generated from the code; [testing.md](testing.md) says how. A parameter that is not listed is an
            error. A name may carry its collection's prefix, such as `ansible.builtin.`. The modules that only serve the
            bundled roles are left out. `hpcplay doc NAME` adds an example. The [README](../README.md)
            lists the pages on how modules work.

            """;

    private ModuleReference() {}

    static List<ModuleSpec> specs() {
        return ModuleHelp.all().stream().map(ModuleHelp::spec).toList();
    }

    static String page() {
        String index = specs().stream()
                .map(spec -> "[%1$s](#%1$s)".formatted(spec.name()))
                .collect(joining(",\n"));
        return INTRODUCTION + index + ".\n"
                + specs().stream().map(ModuleReference::section).collect(joining());
    }

    static String section(ModuleSpec spec) {
        ModuleHelp help = new ModuleHelp(spec);
        String head = help.rows().isEmpty() ? "" : "\n| Parameter | Default | Meaning |\n| --- | --- | --- |\n";
        return "\n## " + spec.name() + "\n\n" + help.description() + "\n" + head
                + help.rows().stream().map(ModuleReference::row).collect(joining());
    }

    private static String row(ModuleHelp.Row row) {
        return Stream.of(row.names(), row.fallback(), row.meaning())
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }
}
