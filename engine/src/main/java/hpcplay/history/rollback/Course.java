package hpcplay.history.rollback;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.TaskEnd;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts a record's steps into those that a rollback undoes, and those that it repeats afterwards. */
final class Course {
    private final RunRecord record;
    /** A unit's stop and its later start, which together are a restart. */
    private final Set<Integer> restarts = new HashSet<>();

    Course(RunRecord record) {
        this.record = record;
        Map<List<Object>, RunStep> stopped = new HashMap<>();
        for (RunStep step : record.steps()) {
            if (step.script().isEmpty()) continue;
            RunStep stop = stopped.remove(
                    List.of(record.place(step).host(), step.script().get()));
            if (stop != null) restarts.addAll(List.of(stop.id(), step.id()));
            if (isUndoneBy(step, "start"))
                stopped.put(
                        List.of(
                                record.place(step).host(),
                                step.inverse().orElseThrow().script()),
                        step);
        }
    }

    /** Latest first. */
    List<RunStep> toUndo() {
        List<RunStep> steps = new ArrayList<>(record.steps());
        steps.removeIf(step -> isRepeated(step) || step.kind() == RunStep.Kind.WAIT || record.changedNothing(step));
        steps.removeIf(step -> record.fate(step) == RunRecord.Fate.FAILED && step.kind() != RunStep.Kind.FILE);
        Collections.reverse(steps);
        return steps;
    }

    /** The handlers that the undone steps had notified, and the restarts that followed them, each once and in order. */
    List<RunStep> toRepeat(List<RunStep> undone) {
        Set<List<String>> notified = notified(undone);
        Map<String, Integer> firstUndone = new HashMap<>();
        undone.forEach(step -> firstUndone.merge(record.place(step).host(), step.id(), Math::min));
        Set<List<String>> stopped = new HashSet<>();
        undone.stream()
                .filter(step -> isUndoneBy(step, "stop"))
                .forEach(step -> stopped.add(List.of(record.place(step).host(), step.subject())));

        Map<List<Object>, RunStep> latest = new LinkedHashMap<>();
        for (RunStep step : record.steps()) {
            String host = record.place(step).host();
            boolean due = step.turn()
                    .handler()
                    .map(handler -> notified.contains(List.of(step.owner(), handler)))
                    .orElse(firstUndone.getOrDefault(host, Integer.MAX_VALUE) < step.id());
            if (!isRepeated(step) || !due || stopped.contains(List.of(host, step.subject()))) continue;
            List<Object> key = List.of(host, step.turn().title(), step.work());
            latest.remove(key);
            latest.put(key, step);
        }
        return List.copyOf(latest.values());
    }

    /** The handlers, each with its host, that were notified but have no task in the record: the run ended first. */
    List<List<String>> neverRan(List<RunStep> undone) {
        Set<List<String>> notified = notified(undone);
        record.tasks()
                .forEach(task ->
                        task.turn().handler().ifPresent(handler -> notified.remove(List.of(task.host(), handler))));
        return notified.stream()
                .filter(pair -> record.summary().status().isEmpty()
                        || record.summary().lostHosts().contains(pair.get(0)))
                .toList();
    }

    private Set<List<String>> notified(List<RunStep> undone) {
        Set<List<String>> notified = new LinkedHashSet<>();
        undone.stream().flatMap(step -> record.taskOf(step).stream()).forEach(task -> addNotified(task, notified));
        for (TaskEnd task : record.tasks()) {
            if (task.turn()
                    .handler()
                    .filter(handler -> notified.contains(List.of(task.host(), handler)))
                    .isPresent()) addNotified(task, notified);
        }
        return notified;
    }

    private static void addNotified(TaskEnd task, Set<List<String>> notified) {
        task.notified().forEach(handler -> notified.add(List.of(task.host(), handler)));
    }

    private boolean isRepeated(RunStep step) {
        boolean handlersCommand = step.turn().handler().isPresent()
                && (step.kind() == RunStep.Kind.ARBITRARY || step.kind() == RunStep.Kind.WAIT);
        return handlersCommand || step.refreshes() || restarts.contains(step.id());
    }

    private static boolean isUndoneBy(RunStep step, String verb) {
        return step.inverse().filter(inverse -> inverse.phrase().equals(verb)).isPresent();
    }
}
