package hpcplay.host;

import hpcplay.transport.Reply;
import hpcplay.value.Value;
import java.time.Duration;
import java.time.Instant;

/** What came of a change. */
public sealed interface Outcome {
    /** How long it took, as a result's field. */
    default Value seconds() {
        return this instanceof Applied applied
                ? Value.of(Duration.between(applied.start(), applied.end()).toSeconds())
                : Value.UNKNOWN;
    }

    record Applied(Reply reply, Instant start, Instant end) implements Outcome {}

    /** A dry run: the change's output is known only after apply. */
    record Predicted() implements Outcome {}
}
