package hpcplay.template;

import hpcplay.value.Origin;

/** A template or expression that could not be evaluated. The message never quotes a secret. */
public final class TemplateException extends RuntimeException {
    private final Origin origin;
    private final String problem;
    private final boolean undefined;

    public TemplateException(Origin origin, String problem, boolean undefined) {
        super(origin + ": " + problem, null, false, false);
        this.origin = origin;
        this.problem = problem;
        this.undefined = undefined;
    }

    public Origin origin() {
        return origin;
    }

    public String problem() {
        return problem;
    }

    /** Whether the cause is a missing variable, key or item. */
    public boolean undefined() {
        return undefined;
    }
}
