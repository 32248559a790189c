package hpcplay.run;

import hpcplay.value.Value;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** A host's standing in the play that is running. */
final class Member {
    enum Standing {
        ACTIVE,
        /** It skips to the nearest {@code rescue} or {@code always}, or else to the end. */
        FAILING,
        /** {@code meta} ended the play for it. */
        ENDED,
        UNREACHABLE
    }

    private final HostState host;
    private final Debts debts;
    private final Set<String> notifications = new LinkedHashSet<>();
    private final Set<Integer> dueHandlers = new HashSet<>();
    private final Set<Value> completedRoles = new HashSet<>();
    private Standing standing = Standing.ACTIVE;
    private boolean leavingRole;

    Member(HostState host, Debts debts) {
        this.debts = debts;
        this.host = host;
    }

    HostState host() {
        return host;
    }

    Debts debts() {
        return debts;
    }

    String name() {
        return host.name();
    }

    Set<String> notifications() {
        return notifications;
    }

    /** The positions of the handlers that answered its notifications and have yet to run. */
    Set<Integer> dueHandlers() {
        return dueHandlers;
    }

    void dropNotifications() {
        notifications.clear();
        dueHandlers.clear();
    }

    Set<Value> completedRoles() {
        return completedRoles;
    }

    boolean isActive() {
        return standing == Standing.ACTIVE;
    }

    /** Whether it runs the next task: it is active, and {@code end_role} has not ended the role for it. */
    boolean takesTasks() {
        return isActive() && !leavingRole;
    }

    void setLeavingRole(boolean value) {
        leavingRole = value;
    }

    boolean isFailing() {
        return standing == Standing.FAILING;
    }

    boolean isLost() {
        return standing == Standing.FAILING || standing == Standing.UNREACHABLE;
    }

    void become(Standing next) {
        standing = next;
    }

    /** Starts failing, unless it is already out of the play. */
    void fail() {
        if (isActive()) standing = Standing.FAILING;
    }
}
