package hpcplay.module.api;

import hpcplay.playbook.RoleRequest;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;

/** A module's effect on the run itself. The engine applies these in host order, once the task has ended. */
public sealed interface Directive {
    /** Facts, named without the {@code ansible_} prefix. */
    record GatheredFacts(Map<String, Value> facts) implements Directive {}

    record SetVariables(Map<String, Value> variables) implements Directive {}

    /** These variables, which the task has just set, are also listed in {@code ansible_facts}. */
    record CacheVariables(List<String> names) implements Directive {}

    /** Variables from a file, whose templates are evaluated when they are used. */
    record IncludeVariables(Map<String, Value> variables) implements Directive {}

    record AddHost(String name, List<String> groups, Map<String, Value> variables) implements Directive {}

    record JoinGroup(String group, List<String> parents) implements Directive {}

    record IncludeTasks(String file) implements Directive {}

    record IncludeRole(RoleRequest request) implements Directive {}

    /** What {@code meta} can ask for. */
    enum Meta implements Directive {
        CLEAR_FACTS,
        CLEAR_HOST_ERRORS,
        END_BATCH,
        END_HOST,
        END_PLAY,
        END_ROLE,
        FLUSH_HANDLERS,
        NOOP,
        RESET_CONNECTION
    }

    /** Installed packages and their versions, for the run's record. */
    record Packages(Map<String, String> versions) implements Directive {}

    /** The run cannot be rolled back, for this reason. */
    record Barrier(String reason) implements Directive {}

    /** The task failed, or found less, for want of this, which in a dry run an earlier install or command might have brought. */
    record Missing(String what) implements Directive {}

    /** The result is the point of the task, so it is shown at any verbosity. */
    record Show() implements Directive {}

    /** Text that is laid out already, such as a table, and is printed as it is. */
    record Print(String text) implements Directive {}

    /** Something that the operator should read although the task succeeded. */
    record Warn(String message) implements Directive {}
}
