package hpcplay.history.rollback;

/** A step is not undone, for the reason in the message. The rollback goes on. */
final class LeftAlone extends RuntimeException {
    LeftAlone(String reason) {
        super(reason, null, false, false);
    }
}
