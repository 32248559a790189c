package hpcplay.template.runtime;

import hpcplay.template.TemplateException;
import hpcplay.value.Origin;
import hpcplay.value.Value.Undefined;
import org.jspecify.annotations.Nullable;

/** Thrown when an undefined value is looked into. What was being computed from it is then undefined too. */
public final class UndefinedUse extends RuntimeException {
    private final Undefined value;
    private final @Nullable Origin origin;

    public UndefinedUse(Undefined value) {
        this(value, null);
    }

    private UndefinedUse(Undefined value, @Nullable Origin origin) {
        super(value.reason(), null, false, false);
        this.value = value;
        this.origin = origin;
    }

    /** Adds the place, unless a nearer one is known. */
    public UndefinedUse at(Origin place) {
        return origin == null ? new UndefinedUse(value, place) : this;
    }

    public Undefined asValue() {
        if (origin == null) return value;
        return new Undefined(value.reason(), () -> value.hint().get() + " (used at " + origin + ")");
    }

    public TemplateException asError(Origin fallback) {
        return new TemplateException(
                origin == null ? fallback : origin,
                value.reason() + value.hint().get(),
                true);
    }
}
