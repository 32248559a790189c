package hpcplay.module.api;

import java.time.Duration;

/**
 * What a task with {@code poll: 0} starts, and does not wait for.
 *
 * @param limit when it is killed
 * @param secret whether the task was given a secret, so that its output is one too
 */
public record Job(String id, Duration limit, boolean secret) {
    /** The result with the fields that playbooks follow a job by. */
    public static Result about(String id, boolean finished, Result result) {
        return result.with("ansible_job_id", id).with("started", true).with("finished", finished);
    }
}
