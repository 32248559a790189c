package hpcplay.transport;

/** A request got no reply. The message says why, and the way out where there is one. */
public final class TransportException extends RuntimeException {
    public enum Kind {
        /** No connection could be made, so nothing ran. */
        UNREACHABLE,
        /** The host refused the login, or we refused its key. Trying again will not help. */
        REFUSED,
        /** The connection ended after the request was sent, so its outcome is unknown. */
        LOST,
        /** The request's deadline passed and it was killed, so its outcome is unknown. */
        TIMED_OUT,
        /** The host answers, but sudo did not let us in. */
        SUDO_FAILED
    }

    private final Kind kind;

    public TransportException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
