package hpcplay.cli;

import hpcplay.source.Definitions;
import hpcplay.source.Documents;
import hpcplay.source.KeyValues;
import hpcplay.source.Node;
import hpcplay.source.Yaml;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads {@code -e}: {@code name=value} pairs, a YAML or JSON mapping, or {@code @file}. */
final class ExtraVariables {
    private static final Origin ORIGIN = Origin.of("-e");

    private ExtraVariables() {}

    static Map<String, Value> read(List<String> options, Documents documents) {
        Definitions variables = new Definitions();
        options.forEach(option -> variables.addAll(read(option, documents)));
        return variables;
    }

    private static Map<String, Value> read(String option, Documents documents) {
        if (option.startsWith("@")) return documents.variables(Path.of(option.substring(1)));
        if (option.stripLeading().matches("(?s)[{\\[].*")) {
            return Definitions.of(Yaml.parse(option, ORIGIN.file(), documents.vault())
                    .orElseThrow()
                    .asMapping("this"));
        }
        KeyValues parsed = KeyValues.parse(Node.Scalar.written(option, ORIGIN), name -> true);
        if (!parsed.rest().isEmpty()) {
            throw new UsageException(
                    "-e takes name=value, a JSON mapping or @FILE; quote a value with spaces: -e 'name=\"a b\"'");
        }
        return Definitions.of(new Node.Mapping(parsed.pairs(), ORIGIN));
    }
}
