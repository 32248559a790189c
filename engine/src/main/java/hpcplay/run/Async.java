package hpcplay.run;

import hpcplay.module.api.Directive;
import hpcplay.module.api.Job;
import hpcplay.module.api.Result;
import hpcplay.playbook.Task;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A task's {@code async} and {@code poll}, in seconds, with the id of the job that they make of one call. */
record Async(String id, long seconds, long poll) {
    private static final long DEFAULT_POLL = 15;
    private static final long WATCH_INTERVAL = 5;
    private static final long LONGEST = Integer.MAX_VALUE;

    static Optional<Async> of(Task task, Evaluation evaluation) {
        return task.written()
                .get("async")
                .flatMap(evaluation::number)
                .filter(seconds -> seconds > 0)
                .map(seconds -> new Async(
                        "j" + ThreadLocalRandom.current().nextLong(1_000_000_000_000L) + "."
                                + ProcessHandle.current().pid(),
                        Math.min(seconds, LONGEST),
                        task.written().get("poll").flatMap(evaluation::number).orElse(DEFAULT_POLL)));
    }

    boolean waits() {
        return poll > 0;
    }

    /** Ansible looks at the clock only now and then, and playbooks count on it: "sleep 5; reboot" with async 1. */
    Duration limit() {
        long watched = roundedUp(WATCH_INTERVAL) + WATCH_INTERVAL;
        return Duration.ofSeconds(waits() ? Math.min(watched, roundedUp(poll)) : watched);
    }

    Result timedOut() {
        return Result.failure("async task did not complete within the requested time - " + seconds + "s");
    }

    /** What the task reports of work that has ended within it. With {@code poll: 0}, that is only that it began. */
    Result reported(Result ended) {
        if (waits() || ended.skipped()) return Job.about(id, true, ended);
        Result started = Job.about(id, false, Result.ok().changed(true));
        if (ended.failed()) {
            return started.directing(new Directive.Warn(
                    "job " + id + " failed: " + PythonText.str(ended.get("msg").orElse(Value.NONE))));
        }
        for (Directive directive : ended.directives()) started = started.directing(directive);
        return started;
    }

    private long roundedUp(long step) {
        return (seconds + step - 1) / step * step;
    }
}
