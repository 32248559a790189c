package hpcplay.cli;

import hpcplay.history.Recorder;
import hpcplay.report.Display.Advice;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the operator may want to do after a run, as commands that work where they stand. */
record NextSteps(StateFolder state, Surroundings surroundings) {
    List<Advice> after(Recording.Result result) {
        if (result.recorder().isEmpty()) {
            boolean ready = result.status() == ExitCode.OK && result.changed();
            return ready
                    ? List.of(new Advice("the same command without --dry-run or --check", "makes these changes"))
                    : List.of();
        }
        Recorder run = result.recorder().get();
        List<Advice> advice = new ArrayList<>();
        if (result.status() != ExitCode.OK) {
            advice.add(new Advice(
                    command("rerun", run),
                    result.recap().isEmpty() ? "starts again" : "tries again, once the cause is mended"));
        }
        if (result.changed()) advice.add(new Advice(command("show", run), "shows every diff"));
        if (result.changed() && !run.hasBarrier())
            advice.add(new Advice(command("rollback", run) + " --dry-run", "shows what can be undone"));
        return advice;
    }

    private String command(String word, Recorder run) {
        Path folder = state.inUse();
        boolean found = new StateOption().history(surroundings).folder().equals(folder);
        return Shell.of("hpcplay", word, run.id())
                .args(found ? List.of() : List.of("--state", folder.toString()))
                .text();
    }
}
