package hpcplay.host;

import hpcplay.host.file.PathState;
import hpcplay.transport.Reply;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;

/** What a host said to one observation, and when it was asked. */
final class Sighting {
    /** About what an answer that is already read takes. */
    private static final int READ_BYTES = 512;

    private final Object said;
    private final Moment asked;

    /** A point in time, and among the run's {@link Disturbances}. */
    record Moment(long nanos, long disturbances) {}

    private Sighting(Object said, Moment asked) {
        this.said = said;
        this.asked = asked;
    }

    static Sighting of(Reply reply, Moment asked) {
        return new Sighting(reply, asked);
    }

    static Sighting of(PathState state, Moment asked) {
        return new Sighting(state, asked);
    }

    Moment asked() {
        return asked;
    }

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - asked.nanos > age.toNanos();
    }

    int bytes() {
        return READ_BYTES + (said instanceof Reply reply ? reply.size() : 0);
    }

    /** The answer, or a {@link HostFailure}. */
    @SuppressWarnings("unchecked") // only a PathQuery is paired with a PathState
    <T> T read(Observation<T> observation) {
        if (!(said instanceof Reply reply)) return (T) said;
        try {
            T answer = observation.parse(reply);
            if (!reply.cut() || observation.holdsUserOutput()) return answer;
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
            // The exception's own message may quote the answer, which may be a secret.
            if (!reply.cut()) throw new HostFailure(about(observation) + " is not in the form that it should have");
        }
        throw new HostFailure(about(observation) + " is too long to read");
    }

    /** As {@link Observation#restsOn}. A failure may rest on anything. */
    <T> Optional<List<String>> restsOn(Observation<T> observation) {
        try {
            return observation.restsOn(() -> read(observation));
        } catch (HostFailure e) {
            return Optional.empty();
        }
    }

    private static String about(Observation<?> observation) {
        return "the host's answer to the question " + observation.getClass().getSimpleName();
    }
}
