package hpcplay.source;

import hpcplay.value.Origin;

/** Takes note of input that is suspect but usable. */
@FunctionalInterface
public interface Warnings {
    void warn(Origin origin, String problem);
}
