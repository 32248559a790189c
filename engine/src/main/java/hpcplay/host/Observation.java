package hpcplay.host;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** A question that changes nothing. Each is a record, so that equal questions share an answer. */
public interface Observation<T> {
    Shell script();

    /** Reads the answer, or throws a {@link HostFailure} if the host could not give one. */
    T parse(Reply reply);
}
