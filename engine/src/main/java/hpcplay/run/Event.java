package hpcplay.run;

import hpcplay.transport.Traffic;
import hpcplay.value.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What a run tells the world. It never prints. Secrets in an event keep their marks. */
public sealed interface Event {
    record PlayStarted(String name) implements Event {}

    record NoHostsMatched() implements Event {}

    /** Where hosts do not wait for each other, each has a turn of its own, which is told only with its result. */
    record TaskStarted(Turn turn, Origin origin, List<String> hosts, boolean inStep) implements Event {}

    /** A host has begun to work on a task. */
    record Began(Turn turn, String host) implements Event {}

    record Retrying(String host, long attemptsLeft) implements Event {}

    /** These hosts are still at work on the task, the slowest for this long. */
    record Waiting(String task, List<String> hosts, Duration time) implements Event {}

    record Interrupted() implements Event {}

    /** What a task has cost on one host. */
    record Measured(Turn turn, Origin origin, String host, Instant began, Instant ended, Traffic traffic)
            implements Event {}

    record TaskEnded(TaskReport report) implements Event {}

    record Included(String what, List<String> hosts) implements Event {}

    /** What a task says while it runs. */
    record Notice(String text) implements Event {}

    record Warning(String message) implements Event {}

    /** The counts of each host that had a task, by name. */
    record RunEnded(Map<String, Tally> tallies) implements Event {}
}
