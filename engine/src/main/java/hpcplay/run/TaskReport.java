package hpcplay.run;

import hpcplay.module.api.Result;
import hpcplay.value.Origin;
import java.util.List;

/**
 * How a task ended on one host.
 *
 * @param items one for each item of its loop, if it has one
 * @param notifications the names that it notifies
 * @param handlers the handlers that answer to those, as {@link Turn#handler} names them
 */
public record TaskReport(
        Turn turn,
        String host,
        Origin origin,
        Execution summary,
        List<Execution> items,
        Policy policy,
        List<String> notifications,
        List<String> handlers) {

    /**
     * What the task's keywords say, beyond what was done.
     *
     * @param ignored whether it failed, and the playbook says to go on
     * @param rescued whether a block around it catches failures
     * @param tolerant whether no exit status would have stopped the host
     * @param readsOnly whether it changed nothing, and has {@code check_mode: false}
     */
    public record Policy(
            boolean ignored,
            boolean rescued,
            boolean showsDiff,
            boolean tolerant,
            boolean readsOnly,
            long retries,
            long delaySeconds) {
        public static Policy plain(boolean showsDiff) {
            return new Policy(false, false, showsDiff, false, false, 0, 0);
        }
    }

    /** A report with no loop and no notifications. */
    public static TaskReport of(Turn turn, String host, Origin origin, Execution execution, boolean showsDiff) {
        return new TaskReport(turn, host, origin, execution, List.of(), Policy.plain(showsDiff), List.of(), List.of());
    }

    static TaskReport failure(Turn turn, String host, Origin origin, String message) {
        return of(turn, host, origin, Execution.of(Result.failure(message)), false);
    }

    public boolean ignored() {
        return policy.ignored();
    }

    /** The loop's items, or else the task itself. */
    public List<Execution> executions() {
        return items.isEmpty() ? List.of(summary) : items;
    }

    TaskReport answeredBy(List<String> answering) {
        return new TaskReport(turn, host, origin, summary, items, policy, notifications, answering);
    }
}
