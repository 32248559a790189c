package hpcplay.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.transport.TransportException;
import java.util.Optional;

/**
 * Why the host refuses a new login, or nothing if it takes one. The open connection stays, so that a module can take
 * back the change that locked it out.
 *
 * @param wholeRoute whether to log in to the jump hosts anew as well
 */
public record NewLogin(boolean wholeRoute) implements Observation<Optional<String>> {
    /** Logging in is the whole question. */
    @Override
    public Shell script() {
        return Shell.of("true");
    }

    Reply tryOn(Connection connection) {
        try {
            connection.tryNewLogin(wholeRoute);
            return new Reply(0, new byte[0], new byte[0], false);
        } catch (TransportException e) {
            return new Reply(1, new byte[0], String.valueOf(e.getMessage()).getBytes(UTF_8), false);
        }
    }

    @Override
    public Optional<String> parse(Reply reply) {
        return reply.succeeded() ? Optional.empty() : Optional.of(reply.complaint());
    }
}
