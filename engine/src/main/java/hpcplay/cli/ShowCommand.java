package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.RunRecord;
import hpcplay.history.RunView;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Prints a recorded run with its diffs, or saves its scripts or its report.")
final class ShowCommand implements Callable<Integer> {
    private final Surroundings surroundings;

    @Parameters(paramLabel = "RUN", description = "A run's id, its start or its last four characters, or 'last'.")
    private String run = "";

    @Option(names = "--save-scripts", paramLabel = "DIR", description = "Write its scripts to this folder instead.")
    private @Nullable Path scripts;

    @Mixin
    private ReportOption report = new ReportOption();

    @Mixin
    private StateOption state = new StateOption();

    ShowCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        History history = state.history(surroundings);
        RunRecord record = history.find(run);
        report.check();
        if (scripts != null) Recording.saveScripts(record, history.folder(), scripts, surroundings);
        report.write(() -> record, surroundings);
        if (scripts == null && !report.wanted()) new RunView(surroundings.out()).show(record);
        return ExitCode.OK;
    }
}
