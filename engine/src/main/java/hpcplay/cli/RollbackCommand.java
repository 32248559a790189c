package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Invocation;
import hpcplay.history.Recorder;
import hpcplay.history.RunRecord;
import hpcplay.history.Summary;
import hpcplay.history.rollback.Rollback;
import hpcplay.report.Console;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.source.Inputs;
import hpcplay.transport.Connections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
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
        try (Connections connections = new Connections(surroundings)) {
            if (dryRun || !confirmed) {
                Recap preview =
                        new Rollback(record, connections, passwords, true, Journal.NONE, console(true)).run(resuming);
                if (dryRun || !preview.changed()) return ExitCode.of(preview);
                if (!surroundings
                        .ask("Roll this back? [y/N]")
                        .orElse("")
                        .strip()
                        .matches("(?i)y|yes")) throw new UsageException("nothing was changed");
            }
            Invocation invocation = Invocations.bare();
            Recorder recorder = history.begin(
                    invocation,
                    new Inputs(),
                    false,
                    Optional.of(record.summary().id()));
            return ExitCode.of(Recording.guard(
                    recorder,
                    () -> new Rollback(record, connections, passwords, false, recorder, console(false)).run(resuming)));
        }
    }

    private Console console(boolean preview) {
        return new Console(surroundings.out(), surroundings.err(), 0, preview);
    }
}
