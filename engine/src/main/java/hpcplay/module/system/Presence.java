package hpcplay.module.system;

import hpcplay.module.api.Parameter;

/** The {@code state} of something that is either there or not. */
public enum Presence {
    PRESENT,
    ABSENT;

    public static final Parameter<Presence> STATE = Parameter.choice(
                    "state", Presence.class, "Whether it should be there.")
            .orElse(PRESENT);
}
