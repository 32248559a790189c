package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.value.Origin;
import java.util.Locale;
import java.util.stream.Stream;

/** How a play's hosts keep pace with each other. */
public enum Strategy {
    /** All hosts finish a task before any starts the next. */
    LINEAR,
    /** No host waits for another. */
    FREE,
    /** The same, but a host keeps its fork until it has finished the play. */
    HOST_PINNED;

    public static Strategy named(String name, Origin origin) {
        return Stream.of(values())
                .filter(strategy ->
                        strategy.name().toLowerCase(Locale.ROOT).equals(name.replace("ansible.builtin.", "")))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        origin,
                        "hpcplay supports only linear, free and host_pinned as 'strategy', not '" + name + "'"));
    }
}
