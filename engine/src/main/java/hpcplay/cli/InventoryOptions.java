package hpcplay.cli;

import hpcplay.inventory.IgnoredNames;
import hpcplay.inventory.InventorySources;
import hpcplay.source.Documents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Which inventories a run has: those of {@code -i}, else those of the settings, else the machine's own. */
final class InventoryOptions {
    private static final Path MACHINE_WIDE = Path.of("/etc/ansible/hosts");

    @Option(
            names = {"-i", "--inventory", "--inventory-file"},
            paramLabel = "INVENTORY",
            description = "An INI or YAML file, a script, a folder of those, or host names with commas ('node1,').")
    private List<String> given = new ArrayList<>();

    /** Those that the command line does not name. */
    List<String> implied(Configuration configuration) {
        if (!given.isEmpty()) return List.of();
        List<String> configured = configuration.list(Setting.INVENTORY);
        return configured.isEmpty() && Files.exists(MACHINE_WIDE) ? List.of(MACHINE_WIDE.toString()) : configured;
    }

    void check(Configuration configuration) {
        for (String source : given) {
            if (!InventorySources.isHostList(source) && !Files.exists(Path.of(source))) {
                throw new UsageException(
                        "there is no inventory '" + source + "'; for a host of that name, write '" + source + ",'");
            }
        }
        for (String source : implied(configuration)) {
            if (!Files.exists(Path.of(source))) {
                throw new UsageException("there is no inventory '" + source
                        + "', which ansible.cfg or ANSIBLE_INVENTORY names; correct that, or give -i");
            }
        }
    }

    InventorySources load(Configuration configuration, Documents documents) {
        List<String> endings = configuration.list(Setting.INVENTORY_IGNORE_EXTENSIONS);
        IgnoredNames ignored = new IgnoredNames(
                endings.isEmpty() ? IgnoredNames.USUAL.endings() : endings,
                configuration.list(Setting.INVENTORY_IGNORE_PATTERNS).stream()
                        .map(Pattern::compile)
                        .toList());
        return InventorySources.load(given.isEmpty() ? implied(configuration) : given, ignored, documents);
    }
}
