package hpcplay.run;

import hpcplay.module.api.Result;
import hpcplay.value.Origin;
import java.util.List;

/**
 * How a task ended on one host.
 *
 * @param items one for each item of its loop, if it has one
 * @param ignored whether it failed, and the playbook says to go on
 * @param notifications the handlers that it notifies
 */
public record TaskReport(
        String host,
        Origin origin,
        Execution summary,
        List<Execution> items,
        boolean ignored,
        List<String> notifications) {

    /** The loop's items, or else the task itself. */
    public List<Execution> executions() {
        return items.isEmpty() ? List.of(summary) : items;
    }

    static TaskReport failure(String host, Origin origin, String message) {
        return new TaskReport(host, origin, Execution.of(Result.failure(message)), List.of(), false, List.of());
    }
}
