package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Invocation;
import hpcplay.history.PrivateFiles;
import hpcplay.history.Recorder;
import hpcplay.history.RunRecord;
import hpcplay.history.script.Scripts;
import hpcplay.report.Colour;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.source.Inputs;
import hpcplay.source.SourceFiles;
import hpcplay.template.SearchPath;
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
        Invocation invocation, Inputs inputs, boolean dryRun, Optional<Path> scripts, Surroundings surroundings) {

    Recap around(Function<Journal, Recap> run) {
        if (dryRun && scripts.isEmpty()) return run.apply(Journal.NONE);
        // Found out now, and not after the run.
        scripts.ifPresent(PrivateFiles::folder);
        History history = dryRun ? new History(temporaryFolder()) : history();
        try {
            Recorder recorder = history.begin(invocation, inputs, dryRun, Optional.empty());
            Recap recap = guard(recorder, () -> run.apply(recorder));
            scripts.ifPresent(folder -> saveScripts(recorder.read(), usualFolder(), folder, surroundings));
            if (!dryRun && recap.changed())
                surroundings.out().line(Colour.PLAIN, "Recorded as run " + recorder.id() + " in " + history.folder());
            return recap;
        } finally {
            if (dryRun) PrivateFiles.remove(history.folder());
            else history.prune();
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
            recorder.abandon(Optional.of(Errors.status(e)));
            throw e;
        }
    }

    static void saveScripts(RunRecord record, Path state, Path wanted, Surroundings surroundings) {
        Path folder = Scripts.save(record, state, wanted);
        String note = folder.equals(wanted) ? "" : ", because " + wanted + " has an earlier run's";
        surroundings.out().line(Colour.PLAIN, "Saved the scripts in " + folder + note);
    }

    private Path usualFolder() {
        return surroundings
                .stateFolder()
                .orElse(Path.of(invocation.playbooks().get(0)).resolveSibling(History.FOLDER_NAME));
    }

    /** A playbook may lie where its user cannot write, and must run all the same. */
    private History history() {
        Path usual = usualFolder();
        if (surroundings.stateFolder().isPresent()
                || Files.isWritable(Files.exists(usual) ? usual : SourceFiles.folderOf(usual)))
            return new History(usual);
        Path fallback = surroundings
                .variable("XDG_STATE_HOME")
                .map(Path::of)
                .orElse(Path.of(SearchPath.home(), ".local/state"))
                .resolve("hpcplay/records");
        surroundings.warn("cannot write to " + usual + ", so the run is recorded in " + fallback
                + "; HPCPLAY_STATE chooses a folder");
        return new History(fallback);
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("hpcplay");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder (" + e + ")", e);
        }
    }
}
