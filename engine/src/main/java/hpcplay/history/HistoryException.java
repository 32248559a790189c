package hpcplay.history;

/** A record cannot be found, read or used. The message gives the way out. */
public final class HistoryException extends RuntimeException {
    public HistoryException(String message) {
        super(message);
    }
}
