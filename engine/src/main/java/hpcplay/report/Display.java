package hpcplay.report;

import hpcplay.run.Event;
import hpcplay.value.Origin;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shows a run as it goes. Events may come from any thread. */
public interface Display extends Consumer<Event> {
    /** A command that the operator may want next, and what for. */
    record Advice(String command, String purpose) {}

    /**
     * How the command has ended.
     *
     * @param run the id of its record
     */
    record Ending(int status, Optional<String> run, List<Advice> advice) {
        public static Ending of(int status) {
            return new Ending(status, Optional.empty(), List.of());
        }
    }

    /** Clears the way for a question to the operator. */
    default <T> T asking(Supplier<T> question) {
        return question.get();
    }

    /** Tells of what has ended the command early, which the caller prints for people. */
    default void error(Optional<Origin> origin, String message) {}

    /** The last call. */
    default void end(Ending ending) {}
}
