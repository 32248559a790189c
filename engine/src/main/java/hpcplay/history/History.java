package hpcplay.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Inputs;
import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The records in one state folder. */
public record History(Path folder) {
    public static final String FOLDER_NAME = ".hpcplay";
    private static final DateTimeFormatter ID =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);
    static final int CHANGING_RUNS_KEPT = 100;
    static final int OTHER_RUNS_KEPT = 20;

    private static final int PRUNED_EVERY = 10;

    /** Starts a record. */
    public Recorder begin(
            Invocation invocation, Inputs inputs, Timekeeper times, boolean dryRun, Optional<String> rollbackOf) {
        if (!Files.exists(folder)) PrivateFiles.write(folder.resolve(".gitignore"), "*\n".getBytes(UTF_8));
        return new Recorder(newRunFolder(), invocation, inputs, times, dryRun, rollbackOf);
    }

    /** The runs, oldest first. The listener is told of each record that cannot be read. */
    public List<Summary> runs(Consumer<String> unreadable) {
        List<Summary> runs = new ArrayList<>();
        for (Path run : runFolders()) {
            try {
                runs.add(RunRecord.summaryIn(run));
            } catch (HistoryException e) {
                unreadable.accept(e.getMessage());
            }
        }
        return runs;
    }

    /** The run with this id, or the only one whose id starts or ends so, or the latest for "last". */
    public RunRecord find(String name) {
        List<Path> folders = runFolders();
        if (folders.isEmpty())
            throw new HistoryException(
                    "no run is recorded in " + folder + "; go to the playbook's folder, or name it with --state");
        if (name.equals("last")) return RunRecord.read(folders.get(folders.size() - 1));
        List<Path> found = folders.stream()
                .filter(run -> String.valueOf(run.getFileName()).startsWith(name)
                        || run.toString().endsWith("-" + name))
                .toList();
        if (found.size() == 1) return RunRecord.read(found.get(0));
        throw new HistoryException((found.isEmpty() ? "there is no run '" : "several runs match '") + name
                + "'; 'hpcplay history' lists them");
    }

    /**
     * The runs that installed a host: for each host and playbook, those from the first that changed it to the first that
     * then ended well for it.
     */
    public static Set<String> installations(List<Summary> runs) {
        Set<String> ids = new HashSet<>();
        Map<List<String>, Boolean> installed = new HashMap<>();
        for (Summary run : runs) {
            if (run.rollbackOf().isPresent()) continue;
            run.hosts().forEach((host, tally) -> {
                List<String> key = List.of(host, run.subject());
                boolean begun = installed.containsKey(key) || tally.changed() > 0;
                if (!begun || installed.getOrDefault(key, false)) return;
                if (tally.changed() > 0) ids.add(run.id());
                installed.put(key, run.status().isPresent() && !run.lostHosts().contains(host));
            });
            // A run that was killed does not tell its hosts, so it may have been the first for any.
            if (run.ended().isEmpty() && installed.isEmpty()) ids.add(run.id());
        }
        return ids;
    }

    /** Pruning reads every record, which is too slow for each run. */
    public void pruneAtTimes() {
        if (runFolders().size() % PRUNED_EVERY == 0) prune();
    }

    /** Removes old records, but no installation, and none that it cannot read. */
    void prune() {
        if (runFolders().size() <= OTHER_RUNS_KEPT) return;
        List<Summary> runs = runs(problem -> {});
        Set<String> installations = installations(runs);
        int changing = 0;
        int others = 0;
        for (int i = runs.size() - 1; i >= 0; i--) {
            Summary run = runs.get(i);
            boolean recent = run.changed() ? ++changing <= CHANGING_RUNS_KEPT : ++others <= OTHER_RUNS_KEPT;
            if (!recent && !installations.contains(run.id()))
                PrivateFiles.remove(runsFolder().resolve(run.id()));
        }
    }

    /** Named by the time, with the fraction of the second in hexadecimal, so that names sort as the runs began. */
    private Path newRunFolder() {
        PrivateFiles.folder(runsFolder());
        while (true) {
            Instant now = Instant.now();
            long fraction = now.getLong(ChronoField.NANO_OF_SECOND) * 0x10000 / 1_000_000_000;
            Path run = runsFolder().resolve(ID.format(now) + "-%04x".formatted(fraction));
            if (PrivateFiles.claim(run)) return run;
        }
    }

    private Path runsFolder() {
        return folder.resolve("runs");
    }

    private List<Path> runFolders() {
        if (!Files.isDirectory(runsFolder())) return List.of();
        return SourceFiles.list(runsFolder()).stream()
                .filter(run -> Files.exists(run.resolve(RunRecord.SUMMARY)))
                .toList();
    }
}
