package hpcplay.cli;

import static java.util.stream.Collectors.joining;

import hpcplay.history.Invocation;
import hpcplay.history.StoredMemory;
import hpcplay.inventory.HostPattern;
import hpcplay.inventory.InventorySources;
import hpcplay.module.Modules;
import hpcplay.playbook.Loader;
import hpcplay.playbook.Play;
import hpcplay.playbook.SyntaxCheck;
import hpcplay.playbook.TagFilter;
import hpcplay.report.Colour;
import hpcplay.report.Console;
import hpcplay.report.Profile;
import hpcplay.run.Event;
import hpcplay.run.Interruption;
import hpcplay.run.Memory;
import hpcplay.run.Recap;
import hpcplay.run.RunOptions;
import hpcplay.run.Runner;
import hpcplay.source.Documents;
import hpcplay.source.Inputs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Spelling;
import hpcplay.template.Templar;
import hpcplay.template.eval.ManagedFormat;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs playbooks. It is the command when the first word names no other. */
@Command(
        name = PlayCommand.NAME,
        sortOptions = false,
        addMethodSubcommands = false,
        abbreviateSynopsis = true,
        description = "Runs playbooks. The word 'play' can be left out.")
final class PlayCommand implements Callable<Integer> {
    static final String NAME = "play";
    private static final int SSH_LOG_VERBOSITY = 3;
    private static final int FORKS = 100;

    private final Surroundings surroundings;

    @Parameters(paramLabel = "PLAYBOOK", arity = "1..*", description = "The playbooks, in order.")
    private List<Path> playbooks = new ArrayList<>();

    @Mixin
    private InventoryOptions inventories = new InventoryOptions();

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Run only on these hosts; @FILE lists them.")
    private @Nullable String limit;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARIABLES",
            description = "name=value, a JSON mapping, or @FILE.")
    private List<String> extraVariables = new ArrayList<>();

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

    @Option(names = "--detailed-exit-code", description = "Exit with 3 if something changed, or would.")
    private boolean detailedExitCode;

    @Option(
            names = "--save-scripts",
            paramLabel = "DIR",
            description = "Write a shell script for each host, and one that repeats the run.")
    private @Nullable Path scripts;

    @Option(
            names = {"-t", "--tags"},
            paramLabel = "TAG",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            description = "Run only tasks with these tags.")
    private List<String> tags = new ArrayList<>();

    @Option(
            names = "--skip-tags",
            paramLabel = "TAG",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            description = "Leave out tasks with these tags.")
    private List<String> skippedTags = new ArrayList<>();

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "N",
            description = "Work on this many hosts at once (" + FORKS + ").")
    private @Nullable Integer forks;

    @Option(
            names = "--start-at-task",
            paramLabel = "NAME",
            description = "Pass over the tasks before the one of this name.")
    private @Nullable String startAtTask;

    @Option(names = "--force-handlers", description = "Run handlers on hosts that have failed, too.")
    private boolean forceHandlers;

    @Option(names = "--profile", description = "Show each task's time, round trips and processes on the hosts.")
    private boolean profile;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show results; -vvv also shows how hosts are reached.")
    private boolean[] verbosity = {};

    @Mixin
    private Listing listing = new Listing();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private VaultOptions vault = new VaultOptions();

    private Configuration configuration = Configuration.NONE;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    PlayCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        configuration = Configuration.find(
                surroundings, Path.of(""), (origin, problem) -> surroundings.warn(origin + ": " + problem));
        Installations installed = new Installations(configuration, surroundings);
        playbooks.replaceAll(installed::playbook);
        checkOptions();
        if (verbosity() >= SSH_LOG_VERBOSITY) System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "debug");
        Console console = new Console(surroundings.out(), surroundings.err(), verbosity(), check || dryRun);
        Documents documents = new Documents(
                (origin, problem) -> console.accept(new Event.Warning(origin + ": " + problem)),
                vault.given(configuration, surroundings));
        Modules modules = new Modules();
        documents.inputs().playbook(playbooks.get(0));
        Loader loader = new Loader(
                documents,
                modules,
                installed.roles(),
                installed.collections(playbooks),
                ExtraVariables.read(extraVariables, documents),
                PlayDefaults.of(configuration));
        List<Path> files = playbooks.stream()
                .map(file -> file.toAbsolutePath().normalize())
                .toList();
        List<Play> plays = listing.checksSyntax()
                ? new SyntaxCheck(loader).check(files)
                : files.stream().flatMap(file -> loader.playbook(file).stream()).toList();
        InventorySources inventory = inventories.load(configuration, documents);
        if (inventory.names().isEmpty() && !listing.wanted()) {
            console.accept(new Event.Warning(
                    "no inventory was given with -i or in ansible.cfg, so there is only 'localhost'"));
        }
        RunOptions options = options(inventory, documents);

        StateFolder state = StateFolder.of(playbooks.get(0), surroundings);
        Memory memory =
                new StoredMemory(state.inUse(), options.check(), problem -> console.accept(new Event.Warning(problem)));
        Consumer<Event> events = profile ? console.andThen(new Profile(surroundings.out())) : console;
        try (Runner runner = new Runner(options, loader, modules, inventory, memory, surroundings, events)) {
            runner.readVariables(plays);
            if (startAtTask != null) runner.startAt(startAtTask, plays);
            if (!listing.wanted()) return run(runner, plays, documents.inputs(), state, options.check());
            playbooks.forEach(file -> surroundings.out().line(Colour.PLAIN, "playbook: " + file));
            listing.lines(plays, runner, options.tags())
                    .forEach(line -> surroundings.out().line(Colour.PLAIN, line));
            return ExitCode.OK;
        }
    }

    private int run(Runner runner, List<Play> plays, Inputs inputs, StateFolder state, boolean checkMode) {
        Invocation invocation = Invocations.of(
                spec.commandLine().getParseResult(), playbooks, inventories.implied(configuration), configuration);
        CtrlC ctrlC = new CtrlC(() -> {
            if (!runner.interrupt()) Runtime.getRuntime().exit(ExitCode.INTERRUPTED);
        });
        try (ctrlC) {
            Recap recap = new Recording(
                            invocation, inputs, state, checkMode, Optional.ofNullable(scripts), surroundings)
                    .around(journal -> runner.run(plays, journal));
            int status = ExitCode.of(recap);
            return detailedExitCode && status == ExitCode.OK && recap.changed() ? ExitCode.CHANGED : status;
        } catch (Interruption.Stopped e) {
            return ExitCode.INTERRUPTED;
        }
    }

    private void checkOptions() {
        if (forks != null && forks < 1) throw new UsageException("--forks must be at least 1");
        for (Path file : playbooks) {
            if (Files.isRegularFile(file)) continue;
            String hint = file.endsWith("site.yml")
                    ? "; 'hpcplay init DIR' writes one"
                    : Spelling.suggestion(file.toString(), Main.commandNames());
            throw new UsageException("there is no playbook '" + file + "'" + hint);
        }
        inventories.check(configuration);
    }

    private RunOptions options(InventorySources inventory, Documents documents) {
        if (limit != null && limit.startsWith("@")) documents.inputs().read(Path.of(limit.substring(1)));
        Optional<HostPattern> pattern = Optional.ofNullable(limit)
                .map(text -> text.startsWith("@")
                        ? SourceFiles.read(Path.of(text.substring(1))).lines().collect(joining(","))
                        : text)
                .map(text -> new HostPattern(text, Origin.of("--limit")));
        if (pattern.isPresent()
                && pattern.get()
                        .select(inventory.builder().build(), documents.warnings())
                        .isEmpty()) {
            throw new UsageException("--limit matches no host of the inventory");
        }
        return new RunOptions(
                check || dryRun,
                diff || dryRun || configuration.flag(Setting.DIFF_ALWAYS),
                forceHandlers || configuration.flag(Setting.FORCE_HANDLERS),
                forks != null ? forks : configuration.number(Setting.FORKS).orElse(FORKS),
                verbosity(),
                new TagFilter(plusSetting(tags, Setting.RUN_TAGS), plusSetting(skippedTags, Setting.SKIP_TAGS)),
                pattern,
                connection.variables(configuration, surroundings),
                runVariables(inventory));
    }

    private Map<String, Value> runVariables(InventorySources inventory) {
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

    private int verbosity() {
        return verbosity.length + configuration.number(Setting.VERBOSITY).orElse(0);
    }

    private List<String> plusSetting(List<String> given, Setting setting) {
        return Stream.concat(configuration.list(setting).stream(), given.stream())
                .toList();
    }
}
