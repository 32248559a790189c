package hpcplay.module.api;

/** A module never changes a host: it looks, and returns changes as values. */
public interface TaskModule {
    ModuleSpec spec();

    /** Whether it can ever change a host. A dry run counts a task that it cannot plan as changed only if so. */
    default boolean changesHosts() {
        return true;
    }

    /** Whether it reads a file and writes it back, so that hosts which delegate it to one host must take turns. */
    default boolean editsAFile() {
        return changesHosts() && spec().declares("dest");
    }

    /** Whether what it finds missing could come from an earlier install or command, which a dry run does not make. */
    default boolean doubtsWhatIsMissing() {
        return true;
    }

    /** Whether it can leave its work running on the host, for {@code poll: 0}. */
    default boolean detaches() {
        return false;
    }

    /**
     * Whether a run plans its calls ahead, to learn their questions. Such a module asks before it does anything costly,
     * and waits for nothing by asking.
     */
    default boolean isRehearsed() {
        return false;
    }

    /** Decides what to do. It has no effect of its own and can be repeated. It fails by a {@code HostFailure}. */
    Step plan(Arguments arguments, Context context);
}
