package hpcplay.cli;

import static java.util.Objects.requireNonNullElse;

import hpcplay.inventory.InventorySources;
import hpcplay.playbook.Play;
import hpcplay.playbook.TagFilter;
import hpcplay.report.Display;
import hpcplay.run.Journal;
import hpcplay.run.NoMemory;
import hpcplay.run.RunOptions;
import hpcplay.run.Runner;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.source.Yaml;
import hpcplay.transport.Shell;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one task that the command line spells out. It is not recorded. */
@Command(
        name = "run",
        sortOptions = false,
        addMethodSubcommands = false,
        customSynopsis = {
            "hpcplay run PATTERN [OPTIONS] -- COMMAND...",
            "       hpcplay run PATTERN [OPTIONS] -m MODULE [-a ARGUMENTS]"
        },
        description = "Runs a command or a module on hosts, and folds like answers.")
final class RunCommand implements Callable<Integer> {
    private static final Origin PATTERN = Origin.of("PATTERN");
    private static final Origin ARGUMENTS = Origin.of("-a");

    private final Surroundings surroundings;

    @Parameters(index = "0", paramLabel = "PATTERN", description = "The hosts, such as workers or 'node[01-16]'.")
    private String pattern = "";

    @Parameters(
            index = "1..*",
            paramLabel = "COMMAND",
            description = "One word is a line for sh; several are a program and its arguments.")
    private List<String> command = new ArrayList<>();

    @Option(
            names = {"-m", "--module-name"},
            paramLabel = "MODULE",
            description = "The module to run; with -a alone, 'command'.")
    private @Nullable String module;

    @Option(
            names = {"-a", "--args"},
            paramLabel = "ARGUMENTS",
            description = "Its arguments: name=value pairs, or a JSON mapping.")
    private @Nullable String arguments;

    @Mixin
    private SourceOptions sources = new SourceOptions();

    @Mixin
    private OutputOption style = new OutputOption();

    @Mixin
    private RunFlags flags = new RunFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    RunCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        Configuration configuration = Configuration.find(surroundings);
        Output output = style.ofTask(surroundings, flags.verbosity(configuration), flags.changesNothing());
        return output.around(() -> {
            checkWords();
            return Display.Ending.of(run(sources.open(configuration, surroundings, output, List.of()), output));
        });
    }

    private void checkWords() {
        boolean namesModule = module != null || arguments != null;
        if (command.isEmpty() != namesModule)
            throw new UsageException(
                    "say what to run with '-- COMMAND' or with '-m MODULE -a ARGUMENTS', and only one of them");
        // Without the dashes, the -l of 'ls -l /tmp' would be taken for ours.
        List<String> words = spec.commandLine().getParseResult().originalArgs();
        List<String> marked = words.contains("--") ? words.subList(words.indexOf("--") + 1, words.size()) : List.of();
        if (!marked.equals(command))
            throw new UsageException("write the pattern and the options first, then '--', and then the command");
    }

    private int run(Workspace workspace, Output output) {
        Play play = workspace.loader().play(play(workspace), Path.of("").toAbsolutePath());
        InventorySources inventory = workspace.inventory();
        RunOptions options = flags.options(workspace, inventory, surroundings, TagFilter.NONE, false);
        try (Runner runner = workspace.runner(options, inventory, new NoMemory(), output, output.display())) {
            runner.readVariables(List.of(play));
            if (runner.preview(play).hosts().isEmpty()) {
                throw new UsageException("'" + pattern + "' matches no host"
                        + (inventory.names().isEmpty() ? "; name an inventory with -i" : ""));
            }
            return CtrlC.during(
                            runner, () -> Recording.unlessInterrupted(() -> runner.run(List.of(play), Journal.NONE)))
                    .map(ExitCode::of)
                    .orElse(ExitCode.INTERRUPTED);
        }
    }

    private Node.Mapping play(Workspace workspace) {
        Node.Mapping task = new Node.Mapping(List.of(action(workspace)), ARGUMENTS);
        return new Node.Mapping(
                List.of(
                        entry("hosts", text(pattern, PATTERN)),
                        entry("gather_facts", new Node.Scalar(Value.FALSE, PATTERN)),
                        entry("strategy", text("linear", PATTERN)),
                        entry("tasks", new Node.Sequence(List.of(task), ARGUMENTS))),
                PATTERN);
    }

    /** A command is inert text, so that 'docker ps --format {{.Names}}' arrives as it was typed. */
    private Node.Entry action(Workspace workspace) {
        if (!command.isEmpty()) {
            String line = command.size() == 1
                    ? command.get(0)
                    : Shell.of(command.get(0))
                            .args(command.subList(1, command.size()))
                            .text();
            return entry("shell", new Node.Mapping(List.of(entry("cmd", text(line, ARGUMENTS))), ARGUMENTS));
        }
        String name = requireNonNullElse(module, "command");
        if (name.matches("(.*\\.)?(include|import)_(tasks|role)"))
            throw new UsageException("'" + name + "' runs many tasks, so it needs a playbook");
        if (workspace.modules().find(name).isEmpty())
            throw new UsageException("there is no module '" + name + "'"
                    + Spelling.suggestion(name, workspace.modules().names()));
        String written = requireNonNullElse(arguments, "");
        Node given = written.strip().matches("(?s)\\{(?![{%#]).*}")
                ? Yaml.parse(written, ARGUMENTS.file(), workspace.documents().vault())
                        .orElseThrow()
                : Node.Scalar.written(written, ARGUMENTS);
        return new Node.Entry(text(name, Origin.of("-m")), given);
    }

    private static Node.Entry entry(String name, Node node) {
        return new Node.Entry(text(name, node.origin()), node);
    }

    private static Node.Scalar text(String text, Origin origin) {
        return new Node.Scalar(Value.of(text), origin);
    }
}
