package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.report.Screen;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Yaml;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
        name = "hpcplay",
        mixinStandardHelpOptions = true,
        addMethodSubcommands = false,
        versionProvider = Main.Version.class,
        customSynopsis = {"hpcplay PLAYBOOK... [-i INVENTORY] [OPTIONS]", "       hpcplay COMMAND ..."},
        description = "Runs Ansible-style playbooks, and builds Slurm clusters with its own.",
        footer = "%nFor the options of a playbook run, see 'hpcplay play --help'.")
public final class Main {
    private static final List<String> OWN_OPTIONS = List.of("-h", "--help", "-V", "--version");

    /** The first release took these words for the names of playbooks. */
    private static final List<String> LATER_COMMANDS = List.of("run", "inventory", "explain", "doc");

    private static final Map<String, Function<Surroundings, Object>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put(PlayCommand.NAME, PlayCommand::new);
        COMMANDS.put("init", InitCommand::new);
        COMMANDS.put("run", RunCommand::new);
        COMMANDS.put("inventory", InventoryCommand::new);
        COMMANDS.put("explain", ExplainCommand::new);
        COMMANDS.put("doc", DocCommand::new);
        COMMANDS.put("history", HistoryCommand::new);
        COMMANDS.put("show", ShowCommand::new);
        COMMANDS.put(RerunCommand.NAME, RerunCommand::new);
        COMMANDS.put("rollback", RollbackCommand::new);
        COMMANDS.put(VaultCommand.NAME, VaultCommand::withActions);
    }

    private Main() {}

    static Set<String> commandNames() {
        return COMMANDS.keySet();
    }

    public static void main(String[] arguments) {
        // From Java 22 on, a pipe would otherwise count as a console.
        System.setProperty("jdk.console", "java.base");
        // picocli would look these up by reflection at each start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        PrintStream err = new PrintStream(System.err, true, UTF_8);
        // The log of -vvv quotes what servers say.
        System.setErr(new PrintStream(err, true, UTF_8) {
            @Override
            public void print(@Nullable String text) {
                super.print(Screen.printable(String.valueOf(text)));
            }
        });
        System.exit(run(
                List.of(arguments),
                new Surroundings(
                        System.in, out, err, System.getenv(), System.console(), ControllingTerminal::askSecret)));
    }

    static int run(List<String> arguments, Surroundings surroundings) {
        List<String> words = new ArrayList<>(arguments);
        if (!words.isEmpty() && namesPlaybook(words.get(0))) words.add(0, PlayCommand.NAME);
        // Reading a command's options takes time, so only the overview reads them all.
        boolean overview = words.isEmpty() || OWN_OPTIONS.contains(words.get(0));
        CommandLine commandLine = commandLine(name -> overview || name.equals(words.get(0)), surroundings);
        commandLine
                // As in Ansible, a repeated option's last value counts; a repetition of a run relies on that.
                .setOverwrittenOptionsAllowed(true)
                // '-e @vars.yml' names a file of variables, not of arguments.
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(surroundings.out().stream(), true, UTF_8))
                .setErr(new PrintWriter(surroundings.err().stream(), true, UTF_8))
                .setParameterExceptionHandler((problem, given) -> Errors.report(problem, surroundings.err()))
                .setExecutionExceptionHandler((problem, command, parsed) -> Errors.report(problem, surroundings.err()));
        Optional.ofNullable(commandLine.getSubcommands().get(RerunCommand.NAME))
                .ifPresent(rerun -> rerun.setUnmatchedOptionsArePositionalParams(true));
        if (arguments.isEmpty()) {
            commandLine.usage(commandLine.getErr());
            return ExitCode.OTHER;
        }
        return commandLine.execute(words.toArray(String[]::new));
    }

    static CommandLine commandLine(Predicate<String> wanted, Surroundings surroundings) {
        CommandLine commandLine = new CommandLine(new Main());
        COMMANDS.forEach((name, command) -> {
            if (wanted.test(name)) commandLine.addSubcommand(command.apply(surroundings));
        });
        addHelp(commandLine);
        return commandLine;
    }

    private static boolean namesPlaybook(String word) {
        if (!LATER_COMMANDS.contains(word)) return !COMMANDS.containsKey(word) && !OWN_OPTIONS.contains(word);
        try {
            // An inventory is often called 'inventory', but it is never a list of mappings.
            return Files.isRegularFile(Path.of(word))
                    && Yaml.load(Path.of(word), (origin, problem) -> {}) instanceof Node.Sequence plays
                    && plays.items().stream().anyMatch(Node.Mapping.class::isInstance);
        } catch (InputException notYaml) {
            return false;
        }
    }

    private static void addHelp(CommandLine parent) {
        for (CommandLine command : parent.getSubcommands().values()) {
            command.getCommandSpec().mixinStandardHelpOptions(true).versionProvider(new Version());
            addHelp(command);
        }
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "hpcplay " + Bundle.version()
                        + Bundle.commit().map(id -> " (commit " + id + ")").orElse("")
            };
        }
    }
}
