package hpcplay.transport;

/** A request got no reply. The message says why, and the way out where there is one. */
public final class TransportException extends RuntimeException {
    public enum Kind {
        /** No connection could be made, so nothing ran. */
        UNREACHABLE,
        /** The host refused the login, or we refused its key. Trying again will not help. */
        REFUSED,
        /** The connection ended after the request was sent. */
        LOST,
        /** The request's deadline passed. */
        TIMED_OUT,
        /** The host answers, but sudo did not let us in. */
        SUDO_FAILED
    }

    private final Kind kind;
    private final boolean outcomeUnknown;

    public TransportException(Kind kind, String message) {
        this(kind, message, false);
    }

    private TransportException(Kind kind, String message, boolean outcomeUnknown) {
        super(message);
        this.kind = kind;
        this.outcomeUnknown = outcomeUnknown;
    }

    /** For a request that may change the host, and was sent but not answered. */
    static TransportException ofUnknownOutcome(Kind kind, String host, String cause) {
        return new TransportException(
                kind, host + ": outcome unknown: " + cause + ". It may have done all, part or none of its work", true);
    }

    /** Whether the host may have been changed without our knowing how far. */
    public boolean outcomeUnknown() {
        return outcomeUnknown;
    }

    public Kind kind() {
        return kind;
    }
}
