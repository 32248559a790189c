package hpcplay.history;

import hpcplay.transport.Shell;
import java.util.Optional;

/**
 * How a step may end when it is run again from its record.
 *
 * @param anyStatus whether its task reported no change, or would have gone on whatever happened
 * @param status the one that it had in the run, if that was not 0
 */
public record Acceptance(boolean anyStatus, Optional<Integer> status, long retries, long delaySeconds) {
    public static Acceptance of(RunStep step, RunRecord record) {
        Optional<Integer> status = record.status(step).filter(code -> code != 0);
        return record.taskOf(step)
                .filter(task -> step.kind() == RunStep.Kind.ARBITRARY)
                .map(TaskEnd::policy)
                .map(policy -> new Acceptance(
                        policy.retries() == 0 && (policy.tolerant() || policy.ignored() || record.changedNothing(step)),
                        status,
                        policy.retries(),
                        policy.delaySeconds()))
                .orElse(new Acceptance(false, status, 0, 0));
    }

    /** The command, which must be one pipeline, as a list that succeeds if it ends acceptably. */
    public Shell around(Shell command) {
        if (anyStatus) return Shell.script("{} || true", command);
        return status.map(code -> Shell.script("{} || [ $? = {} ]", command, code))
                .orElse(command);
    }
}
