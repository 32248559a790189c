package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Invocation;
import hpcplay.history.PrivateFiles;
import hpcplay.history.Recorder;
import hpcplay.history.RunRecord;
import hpcplay.history.Timekeeper;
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
 * Runs plays under a record, and saves their scripts and their report.
 *
 * @param scripts what {@code --save-scripts} names
 */
record Recording(
        Invocation invocation,
        Inputs inputs,
        Timekeeper times,
        StateFolder state,
        boolean dryRun,
        Optional<Path> scripts,
        ReportOption report,
        Output output) {
    /**
     * How the run has ended.
     *
     * @param recap empty if it was interrupted
     * @param recorder empty for a dry run, whose record does not last
     */
    record Result(Optional<Recap> recap, Optional<Recorder> recorder) {
        int status() {
            return recap.map(ExitCode::of).orElse(ExitCode.INTERRUPTED);
        }

        boolean changed() {
            return recap.map(Recap::changed).orElse(true);
        }
    }

    Result around(Function<Journal, Recap> run) {
        if (dryRun && scripts.isEmpty() && !report.wanted())
            return new Result(unlessInterrupted(() -> run.apply(Journal.NONE)), Optional.empty());
        // Found out now, and not after the run.
        scripts.ifPresent(PrivateFiles::folder);
        report.check();
        if (!dryRun) state.detour().ifPresent(output.surroundings()::warn);
        History history = new History(dryRun ? temporaryFolder() : state.inUse());
        try {
            return recorded(history.begin(invocation, inputs, times, dryRun, Optional.empty()), run);
        } finally {
            if (dryRun) PrivateFiles.remove(history.folder());
            else history.pruneAtTimes();
        }
    }

    private Result recorded(Recorder recorder, Function<Journal, Recap> run) {
        Surroundings surroundings = output.surroundings();
        Optional<Recap> recap;
        try {
            recap = unlessInterrupted(() -> guard(recorder, () -> run.apply(recorder)));
        } catch (RuntimeException e) {
            report.write(recorder::read, surroundings);
            throw e;
        }
        Result result = new Result(recap, Optional.of(recorder).filter(kept -> !dryRun));
        scripts.ifPresent(folder -> saveScripts(recorder.read(), state.usual(), folder, surroundings));
        report.write(recorder::read, surroundings);
        if (!dryRun && result.changed() && !output.advises())
            surroundings.out().line(Colour.PLAIN, "Recorded as run " + recorder.id() + " in " + state.inUse());
        return result;
    }

    static Optional<Recap> unlessInterrupted(Supplier<Recap> run) {
        try {
            return Optional.of(run.get());
        } catch (Interruption.Stopped e) {
            return Optional.empty();
        }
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
