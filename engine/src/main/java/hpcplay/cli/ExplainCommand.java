package hpcplay.cli;

import hpcplay.inventory.InventorySources;
import hpcplay.playbook.Play;
import hpcplay.playbook.TagFilter;
import hpcplay.report.Colour;
import hpcplay.report.Page;
import hpcplay.run.Explanation;
import hpcplay.run.NoMemory;
import hpcplay.run.RunOptions;
import hpcplay.run.Runner;
import hpcplay.source.Definitions.Definition;
import hpcplay.source.Json;
import hpcplay.source.Masking;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.source.Warnings;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Shows a host's value of a variable, where it is set, and what that overrides.")
final class ExplainCommand implements Callable<Integer> {
    private static final Path SITE = Path.of("site.yml");
    private static final Json.Format ONE_LINE = new Json.Format(null, false, false, true, true);

    private final Surroundings surroundings;

    @Parameters(index = "0", paramLabel = "VARIABLE", description = "The variable's name.")
    private String variable = "";

    @Parameters(
            index = "1..*",
            paramLabel = "PLAYBOOK",
            description = "Whose plays and roles count. By default ./site.yml, or else the bundled one.")
    private List<Path> playbooks = new ArrayList<>();

    @Option(names = "--host", required = true, paramLabel = "HOST", description = "A host of the inventory.")
    private String host = "";

    @Mixin
    private SourceOptions sources = new SourceOptions();

    ExplainCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        Explanation explanation = explain();
        if (explanation.names().isEmpty())
            throw new UsageException("no play of " + playbooks.get(0) + " runs on " + host
                    + "; name a playbook that does, after the variable");
        if (explanation.findings().isEmpty() && explanation.setters().isEmpty()) {
            String hint = variable.startsWith("ansible_")
                    ? "; if it is a fact, 'hpcplay run " + host + " -m setup' shows it"
                    : Spelling.suggestion(variable, explanation.names());
            throw new UsageException("nothing sets '" + variable + "' for " + host + hint);
        }
        Page page = surroundings.page();
        explanation
                .findings()
                .forEach(finding -> print(finding, explanation.findings().size() > 1, page));
        if (explanation.findings().isEmpty()) page.verbatim(0, Colour.BOLD, variable + " has no value before a run");
        for (Explanation.Setter setter : explanation.setters())
            page.verbatim(2, Colour.PLAIN, setter.means() + " sets it during a run: " + place(setter.origin()));
        return ExitCode.OK;
    }

    private Explanation explain() {
        Configuration configuration = Configuration.find(surroundings);
        playbooks.replaceAll(new Installations(configuration, surroundings)::existingPlaybook);
        if (playbooks.isEmpty() && Files.isRegularFile(SITE)) playbooks.add(SITE);
        Set<String> warned = new HashSet<>();
        Warnings warnings = (origin, problem) -> {
            if (warned.add(origin + problem)) surroundings.warn(origin, problem);
        };
        Workspace workspace = sources.open(configuration, surroundings, warnings, playbooks);
        List<Play> plays = playbooks.isEmpty() ? List.of(bundledSite(workspace)) : workspace.plays(playbooks);
        InventorySources inventory = workspace.inventory();
        InventoryCommand.requireHost(host, inventory);
        RunOptions options = new RunFlags().options(workspace, inventory, surroundings, TagFilter.NONE, false);
        try (Runner runner = workspace.runner(options, inventory, new NoMemory(), surroundings, event -> {})) {
            return runner.explain(variable, host, plays);
        }
    }

    /** As if it lay here, so that it has this folder's group_vars. */
    private static Play bundledSite(Workspace workspace) {
        Node site = workspace.documents().node(Bundle.resolve("playbooks/site.yml"));
        return workspace
                .loader()
                .play(
                        site.asList("site.yml").get(0).asMapping("a play"),
                        Path.of("").toAbsolutePath());
    }

    private void print(Explanation.Finding finding, boolean oneOfSeveral, Page page) {
        Definition winner = finding.winner();
        if (oneOfSeveral) page.verbatim(0, Colour.PLAIN, "In the task \"" + finding.task() + "\", and others like it:");
        String value = finding.value().map(known -> text(known, page)).orElse("(known only in a run)");
        page.verbatim(0, Colour.BOLD, variable + " = " + value);
        page.verbatim(2, Colour.GREEN, "set by     " + place(winner.origin()));
        if (Values.contains(winner.value(), Value.Template.class::isInstance))
            page.verbatim(2, Colour.PLAIN, "written    " + oneLine(winner.value()));
        if (finding.value().isEmpty()) page.verbatim(2, Colour.PLAIN, "because    " + finding.obstacle());
        for (Definition loser : finding.overridden())
            page.verbatim(2, Colour.PLAIN, "overrides  " + place(loser.origin()) + "  " + oneLine(loser.value()));
    }

    private String text(Value value, Page page) {
        String line = oneLine(value);
        return variable.length() + line.length() < page.width()
                ? line
                : Json.writeReadable(Masking.of(variable, value));
    }

    private String oneLine(Value value) {
        return Json.write(Masking.of(variable, value), ONE_LINE);
    }

    private static String place(Origin origin) {
        boolean inFile = origin.line() > 0 && !origin.file().equals("-e");
        return inFile ? origin.file() + ":" + origin.line() : origin.file();
    }
}
