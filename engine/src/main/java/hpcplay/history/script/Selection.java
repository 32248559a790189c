package hpcplay.history.script;

import hpcplay.history.Acceptance;
import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.TaskEnd;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses which of a host's recorded steps its script makes. */
record Selection(RunRecord record) {

    /**
     * A task that was tried again has a step for each attempt. Those that ended otherwise than the last are dropped,
     * as the script tries again by itself. The others stay: the task was waiting for something that a script cannot test.
     */
    List<RunStep> withoutFailedAttempts(List<RunStep> steps) {
        Map<List<Object>, Optional<Integer>> lastStatus = new HashMap<>();
        steps.forEach(step -> lastStatus.put(attemptKey(step), record.status(step)));
        return steps.stream()
                .filter(step -> Acceptance.of(step, record).retries() == 0
                        || record.status(step).equals(lastStatus.get(attemptKey(step))))
                .toList();
    }

    /** Equal for the attempts of one task. */
    static List<Object> attemptKey(RunStep step) {
        return List.of(step.turn(), step.owner(), step.work());
    }

    /** Why the step is only a comment, if it is. */
    Optional<String> leftOut(RunStep step) {
        Optional<TaskEnd> task = record.taskOf(step);
        boolean arbitrary = step.kind() == RunStep.Kind.ARBITRARY;
        boolean fatal = arbitrary
                && task.filter(end -> end.failed()
                                && !end.policy().ignored()
                                && !end.policy().rescued())
                        .isPresent()
                && record.status(step).filter(status -> status != 0).isPresent();
        if (record.fate(step) == RunRecord.Fate.FAILED || fatal) return Optional.of("it failed in the run");
        boolean onlyReads = task.filter(end -> end.policy().readsOnly()).isPresent()
                || (record.changedNothing(step) && !step.supplied().isEmpty());
        return arbitrary && onlyReads ? Optional.of("it changed nothing") : Optional.empty();
    }
}
