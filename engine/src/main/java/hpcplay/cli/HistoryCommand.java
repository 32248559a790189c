package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.RunView;
import hpcplay.history.Summary;
import hpcplay.report.Colour;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "history", description = "Lists the recorded runs, oldest first.")
final class HistoryCommand implements Callable<Integer> {
    private final Surroundings surroundings;

    @Mixin
    private StateOption state = new StateOption();

    HistoryCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        History history = state.history(surroundings);
        List<Summary> runs = history.runs(surroundings::warn);
        if (runs.isEmpty()) surroundings.out().line(Colour.PLAIN, "No run is recorded in " + history.folder() + ".");
        else new RunView(surroundings.out()).list(runs);
        return ExitCode.OK;
    }
}
