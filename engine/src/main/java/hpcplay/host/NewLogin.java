package hpcplay.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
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
    /** Getting a shell, with sudo if the task uses it, is the whole question. */
    @Override
    public Shell script() {
        return Shell.of("true");
    }

    Reply tryOn(Connection connection, Account account) {
        try {
            return connection.runOverNewLogin(account, new Request(script(), stdin(), Optional.empty()), wholeRoute);
        } catch (TransportException e) {
            return new Reply(1, new byte[0], String.valueOf(e.getMessage()).getBytes(UTF_8), false);
        }
    }

    @Override
    public Optional<String> parse(Reply reply) {
        return reply.failure();
    }
}
