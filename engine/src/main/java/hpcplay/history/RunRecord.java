package hpcplay.history;

import static java.util.Objects.requireNonNull;

import hpcplay.host.Difference;
import hpcplay.report.Diffs;
import hpcplay.report.FoldedDiffs;
import hpcplay.run.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A run's record, read back. */
public final class RunRecord {
    static final String SUMMARY = "run.json";
    static final String JOURNAL = "journal.jsonl";
    static final String TIMELINE = "timeline.json";

    /** What became of a step. */
    public enum Fate {
        DONE,
        FAILED,
        /** The run ended, or the connection did, before the step's reply. */
        UNKNOWN
    }

    /** Just enough of a file to tell its format. */
    record Version(int format) {}

    private record Key(int turn, String host) {}

    private final Path folder;
    private final Summary summary;
    private final Blobs blobs;
    private final Map<Integer, Place> places = new HashMap<>();
    private final List<RunStep> steps = new ArrayList<>();
    private final Map<Integer, Line.Applied> applied = new HashMap<>();
    private final Map<Key, TaskEnd> tasks = new LinkedHashMap<>();

    private RunRecord(Path folder) {
        this.folder = folder;
        this.summary = summaryIn(folder);
        this.blobs = new Blobs(folder);
    }

    public static RunRecord read(Path folder) {
        RunRecord record = new RunRecord(folder);
        String journal = text(folder.resolve(JOURNAL));
        // A run that is killed can leave half a line, of a step that it never began.
        List<String> lines =
                journal.substring(0, journal.lastIndexOf('\n') + 1).lines().toList();
        for (int i = 0; i < lines.size(); i++)
            record.add(parse(lines.get(i), Line.class, folder.resolve(JOURNAL) + ":" + (i + 1)));
        record.steps.sort(Comparator.comparingInt(RunStep::id));
        return record;
    }

    static Summary summaryIn(Path folder) {
        return versioned(folder.resolve(SUMMARY), Summary.FORMAT, Summary.class);
    }

    private static <T> T versioned(Path file, int known, Class<T> type) {
        String json = text(file);
        int format = parse(json, Version.class, file.toString()).format();
        if (format != known) {
            throw new HistoryException(
                    file + " has format " + format + ", and this hpcplay reads " + known + "; use a newer one");
        }
        return parse(json, type, file.toString());
    }

    /** A run that was killed has kept none, and neither did the first release; the journal then gives a part of it. */
    public Timeline timeline() {
        Path file = folder.resolve(TIMELINE);
        return Files.exists(file) ? versioned(file, Timeline.FORMAT, Timeline.class) : Timeline.fromJournal(this);
    }

    public Summary summary() {
        return summary;
    }

    public Blobs blobs() {
        return blobs;
    }

    /** In the order in which they began. */
    public List<RunStep> steps() {
        return steps;
    }

    public Collection<TaskEnd> tasks() {
        return tasks.values();
    }

    public Place place(RunStep step) {
        return requireNonNull(places.get(step.place()));
    }

    /** Empty if the run ended before the task did. */
    public Optional<TaskEnd> taskOf(RunStep step) {
        return Optional.ofNullable(tasks.get(new Key(step.turn().number(), step.owner())));
    }

    public Fate fate(RunStep step) {
        Line.Applied end = applied.get(step.id());
        return end == null ? Fate.UNKNOWN : end.failed() ? Fate.FAILED : Fate.DONE;
    }

    public Optional<Integer> status(RunStep step) {
        return Optional.ofNullable(applied.get(step.id())).flatMap(Line.Applied::status);
    }

    /** Whether the step is a command whose task said that it changed nothing. */
    public boolean changedNothing(RunStep step) {
        return step.kind() == RunStep.Kind.ARBITRARY
                && taskOf(step)
                        .filter(task -> task.status() == Execution.Status.OK)
                        .isPresent();
    }

    /** The steps that may have changed something, by their task's turn. */
    public Map<Integer, List<RunStep>> changesByTurn() {
        return steps.stream()
                .filter(step -> !changedNothing(step) && step.kind() != RunStep.Kind.WAIT)
                .collect(Collectors.groupingBy(step -> step.turn().number()));
    }

    public Map<Integer, List<TaskEnd>> failuresByTurn() {
        return tasks().stream()
                .filter(TaskEnd::failed)
                .collect(Collectors.groupingBy(task -> task.turn().number()));
    }

    /** What these steps have changed, and which of them did not end well. */
    public FoldedDiffs diffs(List<RunStep> some) {
        FoldedDiffs diffs = new FoldedDiffs();
        for (RunStep step : some) {
            String host = place(step).host();
            for (RunStep.Shown shown : step.differences()) {
                diffs.add(
                        host,
                        shown.patch()
                                .map(patch -> List.of(blobs.text(patch).split("\n", -1)))
                                .orElseGet(() -> Diffs.lines(new Difference.Note(shown.subject(), shown.phrase()))));
            }
            if (fate(step) == Fate.FAILED) diffs.add(host, List.of("! " + step.subject() + ": this failed"));
            if (fate(step) == Fate.UNKNOWN)
                diffs.add(host, List.of("! " + step.subject() + ": the outcome is unknown"));
        }
        return diffs;
    }

    private void add(Line line) {
        line.place().ifPresent(place -> places.put(place.id(), place));
        line.step().ifPresent(steps::add);
        line.applied().ifPresent(end -> applied.put(end.step(), end));
        line.task().ifPresent(task -> tasks.put(new Key(task.turn().number(), task.host()), task));
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new HistoryException("cannot read " + file + " (" + e + ")");
        }
    }

    private static <T> T parse(String json, Class<T> type, String place) {
        try {
            return RecordJson.read(json, type);
        } catch (IllegalArgumentException e) {
            throw new HistoryException(
                    place + ": the record is damaged here; restore it from a backup, or remove its folder");
        }
    }
}
