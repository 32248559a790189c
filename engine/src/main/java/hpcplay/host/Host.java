package hpcplay.host;

import java.util.List;

/** A host as a module sees it: it can be looked at, and nothing else. */
public interface Host {
    <T> T observe(Observation<T> observation);

    /** Says what is about to be observed, so that it can share one round trip. */
    default void prefetch(List<? extends Observation<?>> observations) {}
}
