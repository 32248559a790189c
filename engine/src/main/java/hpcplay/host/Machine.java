package hpcplay.host;

/** A host as the engine sees it during one task: the real one, or a dry run's picture of it. */
public interface Machine extends Host {
    /** Makes or predicts the change. One that does not succeed throws a {@link HostFailure}. */
    Outcome apply(Change change);
}
