package hpcplay.host.file;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** A variable of the environment in which the host runs commands. */
record HostVariable(String name) implements Observation<Optional<String>> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("export PWD; printenv -0 {}", name);
    }

    @Override
    public Optional<String> parse(Reply reply) {
        return reply.succeeded() ? Optional.of(new Fields(reply).next()) : Optional.empty();
    }
}
