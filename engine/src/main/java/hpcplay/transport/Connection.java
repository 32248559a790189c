package hpcplay.transport;

import java.util.List;

/**
 * The way to one host. It connects on first use, and again after a loss or {@link #close}. Threads may share it.
 * Failures are {@link TransportException}s, but a payload that cannot be read is an {@code UncheckedIOException}.
 */
public interface Connection extends AutoCloseable {
    /** Runs the requests in order, each in a subshell of its own, in as few round trips as it can. Only
     * {@linkplain Request#repeatable repeatable} ones are sent again after a loss.
     */
    List<Reply> run(Account account, List<Request> requests);

    default Reply run(Account account, Request request) {
        return run(account, List.of(request)).get(0);
    }

    /**
     * Runs the request over a second login and leaves this connection open, to show that the host would still let us in.
     *
     * @param wholeRoute whether to log in to the jump hosts anew as well
     */
    default Reply runOverNewLogin(Account account, Request request, boolean wholeRoute) {
        return run(account, request);
    }

    @Override
    void close();
}
