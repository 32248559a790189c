package hpcplay.host;

/** The task cannot be done on this host. The message is the task's {@code msg}. */
public final class HostFailure extends RuntimeException {
    private final boolean missingPrerequisite;

    public HostFailure(String message) {
        this(message, false);
    }

    private HostFailure(String message, boolean missingPrerequisite) {
        super(message);
        this.missingPrerequisite = missingPrerequisite;
    }

    /**
     * Something that the task needs is not there: a file, an account, a unit, a program. A dry run does not fail on
     * this if an earlier command or install might have brought it.
     */
    public static HostFailure missing(String message) {
        return new HostFailure(message, true);
    }

    public boolean missingPrerequisite() {
        return missingPrerequisite;
    }
}
