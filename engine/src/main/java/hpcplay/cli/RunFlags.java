package hpcplay.cli;

import static java.util.stream.Collectors.joining;

import hpcplay.inventory.HostPattern;
import hpcplay.inventory.InventorySources;
import hpcplay.playbook.TagFilter;
import hpcplay.run.RunOptions;
import hpcplay.source.Documents;
import hpcplay.source.SourceFiles;
import hpcplay.template.Templar;
import hpcplay.template.eval.ManagedFormat;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that a playbook and a single task both take. */
final class RunFlags {
    static final int SSH_LOG_VERBOSITY = 3;
    private static final int FORKS = 100;

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Run only on these hosts; @FILE lists them.")
    private @Nullable String limit;

    @Option(
            names = {"-C", "--check"},
            description = "Change nothing; tell what would change.")
    private boolean check;

    @Option(
            names = {"-D", "--diff"},
            description = "Show each change.")
    private boolean diff;

    @Option(names = "--dry-run", description = "Both --check and --diff.")
    private boolean dryRun;

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "N",
            description = "Work on this many hosts at once (" + FORKS + ").")
    private @Nullable Integer forks;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show results; -vvv also shows how hosts are reached.")
    private boolean[] verbosity = {};

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    boolean changesNothing() {
        return check || dryRun;
    }

    int verbosity(Configuration configuration) {
        return verbosity.length + configuration.number(Setting.VERBOSITY).orElse(0);
    }

    RunOptions options(
            Workspace workspace,
            InventorySources inventory,
            Surroundings surroundings,
            TagFilter tags,
            boolean forceHandlers) {
        Configuration configuration = workspace.configuration();
        if (forks != null && forks < 1) throw new UsageException("--forks must be at least 1");
        if (verbosity(configuration) >= SSH_LOG_VERBOSITY)
            System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "debug");
        return new RunOptions(
                changesNothing(),
                diff || dryRun || configuration.flag(Setting.DIFF_ALWAYS),
                forceHandlers || configuration.flag(Setting.FORCE_HANDLERS),
                forks != null ? forks : configuration.number(Setting.FORKS).orElse(FORKS),
                verbosity(configuration),
                tags,
                Optional.ofNullable(limit).map(text -> limit(text, inventory, workspace.documents())),
                connection.variables(configuration, surroundings),
                runVariables(configuration, inventory));
    }

    private static HostPattern limit(String written, InventorySources inventory, Documents documents) {
        String text = written;
        if (written.startsWith("@")) {
            Path file = Path.of(written.substring(1));
            documents.inputs().read(file);
            text = SourceFiles.read(file).lines().collect(joining(","));
        }
        HostPattern pattern = new HostPattern(text, Origin.of("--limit"));
        if (pattern.select(inventory.builder().build(), documents.warnings()).isEmpty())
            throw new UsageException("--limit matches no host of the inventory");
        return pattern;
    }

    private static Map<String, Value> runVariables(Configuration configuration, InventorySources inventory) {
        Map<String, Value> variables = new LinkedHashMap<>();
        variables.put("ansible_inventory_sources", Values.from(inventory.names()));
        variables.put(
                "ansible_config_file",
                Values.from(configuration.file().map(Path::toString).orElse(null)));
        configuration
                .text(Setting.ANSIBLE_MANAGED)
                .ifPresent(text -> variables.put(Templar.MANAGED_FORMAT, new ManagedFormat(text)));
        return variables;
    }
}
