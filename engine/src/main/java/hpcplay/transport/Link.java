package hpcplay.transport;

import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A means of starting {@code /bin/sh} on one host. All else is the same for every kind of host. */
interface Link {
    /**
     * A running shell. Closing it never blocks, and leaves a running command alone.
     *
     * @param freshGroups whether a new login would give it no other groups
     */
    record Started(
            OutputStream stdin, BooleanSupplier reachable, Runnable closer, Carrier carrier, boolean freshGroups) {}

    /** The login that a shell runs in. */
    interface Carrier {
        /** How it ended, if it has. */
        Optional<String> loss();

        /** Later shells get a new login. Those that are running keep this one. */
        void retire();
    }

    /** The host runs no more shells for us until one has ended. */
    final class Full extends Exception {
        Full(String message) {
            super(message);
        }
    }

    /** Starts a shell that prints to the given output, connecting first if need be. */
    Started start(ShellOutput output) throws Full;

    /** Lends a second link to the same host. See {@link Connection#runOverNewLogin}. */
    <T> T withAnother(boolean wholeRoute, Function<Link, T> use);

    /** The account that a started shell belongs to. */
    String user();

    int maxShells();

    /** How long a healthy host may take to answer. */
    Duration patience();

    /** Disconnects. A later {@link #start} connects again. */
    void close();
}
