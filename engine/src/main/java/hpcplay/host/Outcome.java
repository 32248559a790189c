package hpcplay.host;

import hpcplay.transport.Reply;
import java.time.Instant;

/** What came of a change. */
public sealed interface Outcome {
    record Applied(Reply reply, Instant start, Instant end) implements Outcome {}

    /** A dry run: the change's output is known only after apply. */
    record Predicted() implements Outcome {}
}
