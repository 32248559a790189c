package hpcplay.cli;

import hpcplay.history.Invocation;
import hpcplay.history.Recorder;
import hpcplay.history.StoredMemory;
import hpcplay.history.Timekeeper;
import hpcplay.inventory.InventorySources;
import hpcplay.playbook.Play;
import hpcplay.playbook.SyntaxCheck;
import hpcplay.playbook.TagFilter;
import hpcplay.report.Colour;
import hpcplay.report.Display;
import hpcplay.report.Profile;
import hpcplay.report.Screen;
import hpcplay.run.Event;
import hpcplay.run.Memory;
import hpcplay.run.RunOptions;
import hpcplay.run.Runner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    private final Surroundings surroundings;

    @Parameters(paramLabel = "PLAYBOOK", arity = "1..*", description = "The playbooks, in order.")
    private List<Path> playbooks = new ArrayList<>();

    @Mixin
    private SourceOptions sources = new SourceOptions();

    @Mixin
    private RunFlags flags = new RunFlags();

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
            names = "--start-at-task",
            paramLabel = "NAME",
            description = "Pass over the tasks before the one of this name.")
    private @Nullable String startAtTask;

    @Option(names = "--force-handlers", description = "Run handlers on hosts that have failed, too.")
    private boolean forceHandlers;

    @Option(
            names = "--save-scripts",
            paramLabel = "DIR",
            description = "Write a shell script for each host, and one that repeats the run.")
    private @Nullable Path scripts;

    @Mixin
    private ReportOption report = new ReportOption();

    @Mixin
    private OutputOption style = new OutputOption();

    @Option(names = "--detailed-exit-code", description = "Exit with 3 if something changed, or would.")
    private boolean detailedExitCode;

    @Option(names = "--profile", description = "Show each task's time, round trips and processes on the hosts.")
    private boolean profile;

    @Mixin
    private Listing listing = new Listing();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    PlayCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        Configuration configuration = Configuration.find(surroundings);
        Output output = style.ofRun(surroundings, flags.verbosity(configuration), flags.changesNothing());
        return output.around(() -> {
            playbooks.replaceAll(new Installations(configuration, surroundings)::existingPlaybook);
            if (listing.wanted() && report.wanted())
                throw new UsageException("--report needs a run; leave out --syntax-check and --list-*");
            if (listing.lists() && style.isJson(surroundings))
                throw new UsageException("--list-* has no JSON; for hosts, see 'hpcplay inventory --list'");
            return load(sources.open(configuration, surroundings, output, playbooks), output);
        });
    }

    private Display.Ending load(Workspace workspace, Output output) {
        List<Play> plays = listing.checksSyntax()
                ? new SyntaxCheck(workspace.loader())
                        .check(playbooks.stream()
                                .map(file -> file.toAbsolutePath().normalize())
                                .toList())
                : workspace.plays(playbooks);
        InventorySources inventory = workspace.inventory();
        Consumer<String> warnings = problem -> output.display().accept(new Event.Warning(problem));
        if (inventory.names().isEmpty() && !listing.wanted())
            warnings.accept("no inventory was given with -i or in ansible.cfg, so there is only 'localhost'");
        RunOptions options =
                flags.options(workspace, inventory, surroundings, tags(workspace.configuration()), forceHandlers);
        StateFolder state = StateFolder.of(playbooks.get(0), surroundings);
        Memory memory = new StoredMemory(state.inUse(), options.check(), warnings);
        Timekeeper times = new Timekeeper();
        Consumer<Event> events = times.andThen(output.display());
        if (profile) events = events.andThen(new Profile(output.surroundings().out()));
        try (Runner runner = workspace.runner(options, inventory, memory, output, events)) {
            new MisspeltVariables(workspace.loader()).warnOf(runner.readVariables(plays), plays);
            if (startAtTask != null) runner.startAt(startAtTask, plays);
            if (listing.wanted())
                return list(runner, plays, options.tags(), output.surroundings().out());
            Recording recording = new Recording(
                    invocation(workspace),
                    workspace.documents().inputs(),
                    times,
                    state,
                    options.check(),
                    Optional.ofNullable(scripts),
                    report,
                    output);
            return ending(CtrlC.during(runner, () -> recording.around(journal -> runner.run(plays, journal))), state);
        }
    }

    private Display.Ending list(Runner runner, List<Play> plays, TagFilter filter, Screen out) {
        playbooks.forEach(file -> out.line(Colour.PLAIN, "playbook: " + file));
        listing.lines(plays, runner, filter).forEach(line -> out.line(Colour.PLAIN, line));
        return Display.Ending.of(ExitCode.OK);
    }

    private Display.Ending ending(Recording.Result result, StateFolder state) {
        boolean tellsOfChange = detailedExitCode && result.status() == ExitCode.OK && result.changed();
        return new Display.Ending(
                tellsOfChange ? ExitCode.CHANGED : result.status(),
                result.recorder().map(Recorder::id),
                new NextSteps(state, surroundings).after(result));
    }

    private Invocation invocation(Workspace workspace) {
        Configuration configuration = workspace.configuration();
        return Invocations.of(
                spec.commandLine().getParseResult(),
                playbooks,
                workspace.inventories().implied(configuration),
                configuration);
    }

    private TagFilter tags(Configuration configuration) {
        return new TagFilter(
                Stream.concat(configuration.list(Setting.RUN_TAGS).stream(), tags.stream())
                        .toList(),
                Stream.concat(configuration.list(Setting.SKIP_TAGS).stream(), skippedTags.stream())
                        .toList());
    }
}
