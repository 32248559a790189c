package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Recorder;
import hpcplay.history.RunRecord;
import hpcplay.history.Summary;
import hpcplay.history.Timekeeper;
import hpcplay.history.rollback.Rollback;
import hpcplay.report.Console;
import hpcplay.report.Display;
import hpcplay.report.Terminal;
import hpcplay.run.Event;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.source.Inputs;
import hpcplay.transport.Connections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rollback", description = "Restores the files and services that a recorded run changed.")
final class RollbackCommand implements Callable<Integer> {
    private final Surroundings surroundings;

    @Parameters(paramLabel = "RUN", description = "A run's id, or 'last'.")
    private String run = "";

    @Option(
            names = {"--dry-run", "-C", "--check"},
            description = "Show what would be restored, and change nothing.")
    private boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. It is needed when there is no terminal.")
    private boolean confirmed;

    @Mixin
    private StateOption state = new StateOption();

    @Mixin
    private OutputOption style = new OutputOption();

    @Mixin
    private PasswordOptions passwordOptions = new PasswordOptions();

    RollbackCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        History history = state.history(surroundings);
        RunRecord record = history.find(run);
        List<Summary> runs = history.runs(surroundings::warn);
        Rollback.requireAllowed(record, runs);
        boolean resuming = Rollback.isUnfinished(record, runs);
        if (!dryRun && !confirmed && !surroundings.hasTerminal()) {
            throw new UsageException("a rollback changes hosts; see what with --dry-run, then add --yes");
        }
        Rollback.Passwords passwords = new Rollback.Passwords(
                passwordOptions.ssh(Configuration.NONE, surroundings),
                passwordOptions.sudo(Configuration.NONE, surroundings));
        Output output = style.ofRun(surroundings, 0, dryRun);
        return output.around(() -> {
            try (Connections connections = new Connections(output)) {
                Attempt attempt = (preview, journal, events) ->
                        new Rollback(record, connections, passwords, preview, journal, events).run(resuming);
                if (dryRun) return Display.Ending.of(ExitCode.of(attempt.run(true, Journal.NONE, output.display())));
                if (!confirmed) {
                    Recap preview = preview(attempt, output);
                    if (!preview.changed()) return Display.Ending.of(ExitCode.of(preview));
                    if (!output.ask("Roll this back? [y/N]").orElse("").strip().matches("(?i)y|yes"))
                        throw new UsageException("nothing was changed");
                }
                return apply(attempt, history, record.summary().id(), output);
            }
        });
    }

    private interface Attempt {
        Recap run(boolean preview, Journal journal, Consumer<Event> events);
    }

    /** It goes before a question, so it is for people and has no live line, whatever the output's style. */
    private static Recap preview(Attempt attempt, Output output) {
        Surroundings lines = output.surroundings();
        Display display = output.advises()
                ? new Terminal(lines.page(), lines.err(), false, true)
                : new Console(lines.out(), lines.err(), 0, true);
        return attempt.run(true, Journal.NONE, display);
    }

    private static Display.Ending apply(Attempt attempt, History history, String undone, Output output) {
        Timekeeper times = new Timekeeper();
        Recorder recorder = history.begin(Invocations.bare(), new Inputs(), times, false, Optional.of(undone));
        Recap recap = Recording.guard(recorder, () -> attempt.run(false, recorder, times.andThen(output.display())));
        return new Display.Ending(ExitCode.of(recap), Optional.of(recorder.id()), List.of());
    }
}
