package hpcplay.history;

import static java.util.Objects.requireNonNull;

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

/** A run's record, read back. */
public final class RunRecord {
    static final String SUMMARY = "run.json";
    static final String JOURNAL = "journal.jsonl";

    /** What became of a step. */
    public enum Fate {
        DONE,
        FAILED,
        /** The run ended, or the connection did, before the step's reply. */
        UNKNOWN
    }

    /** Just enough of a summary to tell its format. */
    record Version(int format) {}

    private record Key(int turn, String host) {}

    private final Summary summary;
    private final Blobs blobs;
    private final Map<Integer, Place> places = new HashMap<>();
    private final List<RunStep> steps = new ArrayList<>();
    private final Map<Integer, Line.Applied> applied = new HashMap<>();
    private final Map<Key, TaskEnd> tasks = new LinkedHashMap<>();

    private RunRecord(Summary summary, Blobs blobs) {
        this.summary = summary;
        this.blobs = blobs;
    }

    public static RunRecord read(Path folder) {
        RunRecord record = new RunRecord(summaryIn(folder), new Blobs(folder));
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
        Path file = folder.resolve(SUMMARY);
        String json = text(file);
        int format = parse(json, Version.class, file.toString()).format();
        if (format != Summary.FORMAT) {
            throw new HistoryException(file + " has format " + format + ", and this hpcplay reads " + Summary.FORMAT
                    + "; use a newer one");
        }
        return parse(json, Summary.class, file.toString());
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
