package hpcplay.host;

/** A host as a module sees it: it can be looked at, and nothing else. */
public interface Host {
    <T> T observe(Observation<T> observation);
}
