package hpcplay.source;

import hpcplay.value.Origin;

/** A mistake in what the user wrote. The message says what is wrong and the way out. */
public final class InputException extends RuntimeException {
    private final Origin origin;
    private final String problem;

    public InputException(Origin origin, String problem) {
        super(origin + ": " + problem);
        this.origin = origin;
        this.problem = problem;
    }

    public Origin origin() {
        return origin;
    }

    public String problem() {
        return problem;
    }
}
