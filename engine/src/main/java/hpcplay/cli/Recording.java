package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Invocation;
import hpcplay.history.PrivateFiles;
import hpcplay.history.Recorder;
import hpcplay.history.RunRecord;
import hpcplay.history.script.Scripts;
import hpcplay.report.Colour;
import hpcplay.run.Interruption;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.source.Inputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs plays under a record, and saves their scripts.
 *
 * @param scripts what {@code --save-scripts} names
 */
record Recording(
        Invocation invocation,
        Inputs inputs,
        StateFolder state,
        boolean dryRun,
        Optional<Path> scripts,
        Surroundings surroundings) {

    Recap around(Function<Journal, Recap> run) {
        if (dryRun && scripts.isEmpty()) return run.apply(Journal.NONE);
        // Found out now, and not after the run.
        scripts.ifPresent(PrivateFiles::folder);
        if (!dryRun) state.detour().ifPresent(surroundings::warn);
        History history = new History(dryRun ? temporaryFolder() : state.inUse());
        try {
            Recorder recorder = history.begin(invocation, inputs, dryRun, Optional.empty());
            try {
                Recap recap = guard(recorder, () -> run.apply(recorder));
                conclude(recorder, recap.changed());
                return recap;
            } catch (Interruption.Stopped e) {
                conclude(recorder, true);
                throw e;
            }
        } finally {
            if (dryRun) PrivateFiles.remove(history.folder());
            else history.pruneAtTimes();
        }
    }

    private void conclude(Recorder recorder, boolean notable) {
        scripts.ifPresent(folder -> saveScripts(recorder.read(), state.usual(), folder, surroundings));
        if (!dryRun && notable)
            surroundings.out().line(Colour.PLAIN, "Recorded as run " + recorder.id() + " in " + state.inUse());
    }

    /** Closes the record however the run ends. */
    static Recap guard(Recorder recorder, Supplier<Recap> run) {
        Thread onSignal = new Thread(() -> recorder.abandon(Optional.empty()));
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            Recap recap = run.get();
            recorder.close(recap, ExitCode.of(recap));
            return recap;
        } catch (RuntimeException e) {
            recorder.abandon(e instanceof Interruption.Stopped ? Optional.empty() : Optional.of(Errors.status(e)));
            throw e;
        }
    }

    static void saveScripts(RunRecord record, Path state, Path wanted, Surroundings surroundings) {
        Path folder = Scripts.save(record, state, wanted);
        String note = folder.equals(wanted) ? "" : ", because " + wanted + " has an earlier run's";
        surroundings.out().line(Colour.PLAIN, "Saved the scripts in " + folder + note);
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("hpcplay");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder (" + e + ")", e);
        }
    }
}
