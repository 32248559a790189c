package hpcplay.history.rollback;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether a test succeeds on the host. */
record Holds(Shell script) implements Observation<Boolean> {
    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
