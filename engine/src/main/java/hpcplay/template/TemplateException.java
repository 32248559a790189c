package hpcplay.template;

import hpcplay.value.Origin;
import org.jspecify.annotations.Nullable;

/** A template or expression that could not be evaluated. The message never quotes a secret. */
public final class TemplateException extends RuntimeException {
    private final Origin origin;
    private final String problem;
    private final boolean undefined;

    public TemplateException(Origin origin, String problem, boolean undefined) {
        this(origin, problem, undefined, null);
    }

    /** The cause's own message might quote a secret, so only its kind is told. */
    TemplateException(Origin origin, RuntimeException cause) {
        this(origin, "cannot evaluate this (" + cause.getClass().getSimpleName() + ")", false, cause);
    }

    private TemplateException(Origin origin, String problem, boolean undefined, @Nullable Throwable cause) {
        super(origin + ": " + problem, cause, false, false);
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
