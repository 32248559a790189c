package hpcplay.host;

import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A question that changes nothing. Each is a record, so that equal questions share an answer. */
public interface Observation<T> {
    Shell script();

    /** What the script looks at, if that is not on the host. */
    default Optional<Payload> stdin() {
        return Optional.empty();
    }

    /** Reads the answer, or throws a {@link HostFailure} if the host could not give one. */
    T parse(Reply reply);

    /** Whether its answer is kept for an equal question. The parts of a large file would fill the memory. */
    default boolean remembered() {
        return true;
    }

    /** Whether its answer is what a user's command printed, which may be cut. Any other answer must be whole. */
    default boolean holdsUserOutput() {
        return false;
    }

    /** Names what was asked for, if the answer says that it is not there. */
    default Optional<String> absence(T answer) {
        return Optional.empty();
    }

    /** Whether it may be asked for a task that is yet to come and may never run: it is quick and waits for nothing. */
    default boolean mayBeAskedAhead() {
        return false;
    }

    /** The names of the only files and directories whose making could change this answer. Empty if any might. */
    default Optional<List<String>> restsOn(Supplier<T> answer) {
        return Optional.empty();
    }
}
