package hpcplay.template.runtime;

import hpcplay.value.Value;

/** A mistake found during evaluation. The statement that is running adds the place. */
public final class Problem extends RuntimeException {
    public Problem(String message) {
        super(message, null, false, false);
    }

    public static Problem expected(String what, Value found) {
        return new Problem("expected " + what + ", got " + Types.name(found));
    }
}
