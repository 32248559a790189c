package hpcplay.module.api;

/** A module never changes a host: it looks, and returns changes as values. */
public interface TaskModule {
    ModuleSpec spec();

    /** Decides what to do. It has no effect of its own and can be repeated. It fails by a {@code HostFailure}. */
    Step plan(Arguments arguments, Context context);
}
