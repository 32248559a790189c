package hpcplay.report;

import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import java.util.Locale;

/** How a task ended on a host, in one word. The order is that in which they are listed. */
public enum Verdict {
    OK(Colour.GREEN),
    CHANGED(Colour.YELLOW),
    /** A dry run could not tell. */
    UNKNOWN(Colour.YELLOW),
    SKIPPED(Colour.CYAN),
    IGNORED(Colour.MAGENTA),
    RESCUED(Colour.MAGENTA),
    FAILED(Colour.RED),
    UNREACHABLE(Colour.RED);

    private final Colour colour;

    Verdict(Colour colour) {
        this.colour = colour;
    }

    public static Verdict of(TaskReport report) {
        return of(report.summary().status(), report.policy());
    }

    public static Verdict of(Execution.Status status, TaskReport.Policy policy) {
        if (policy.ignored()) return IGNORED;
        return switch (status) {
            case OK -> OK;
            case CHANGED -> CHANGED;
            case UNKNOWN -> UNKNOWN;
            case SKIPPED -> SKIPPED;
            case FAILED -> policy.rescued() ? RESCUED : FAILED;
            case UNREACHABLE -> UNREACHABLE;
        };
    }

    /** Whether the host is out of the run. */
    public boolean isFatal() {
        return this == FAILED || this == UNREACHABLE;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    Colour colour() {
        return colour;
    }
}
