package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.REFUSED;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One host behind sshd, connected whenever it is needed. */
final class SshLink implements Link {
    /** sshd allows ten by default, and one must be left for killing an overdue command. */
    private static final int MAX_SHELLS = 8;

    private final String label;
    private final Target.Ssh target;
    private final int hopsToGo;
    private final Dialer dialer;

    /** The current one, and those that were retired with shells still in them. */
    private final List<SshSession> sessions = new CopyOnWriteArrayList<>();

    private volatile @Nullable SshSettings settings;
    private volatile @Nullable SshSession session;
    private volatile @Nullable TransportException lastFailure;

    /** {@code hopsToGo} is zero, except for a jump host. */
    SshLink(String label, Target.Ssh target, int hopsToGo, Dialer dialer) {
        this.label = label;
        this.target = target;
        this.hopsToGo = hopsToGo;
        this.dialer = dialer;
    }

    @Override
    public Started start(ShellOutput output) throws Full {
        SshSession old = session;
        if (old != null && old.takesShells()) {
            Optional<Started> shell = old.startShell(output);
            if (shell.isPresent()) return shell.get();
        }
        return connected()
                .startShell(output)
                .orElseThrow(
                        () -> settings()
                                .failure(
                                        "logged in, but the connection ended or stalled before a shell started; see sshd's log there"));
    }

    /** Threads that wait here share one attempt, and its failure. A jump host's refusal stands for the whole run. */
    SshSession connected() {
        TransportException before = lastFailure;
        synchronized (this) {
            SshSession current = session;
            if (current != null && current.takesShells()) return current;
            TransportException failure = lastFailure;
            if (failure != null && (!failure.equals(before) || (hopsToGo > 0 && failure.kind() == REFUSED)))
                throw failure;
            try {
                current = dialer.dial(target, settings(), hopsToGo);
            } catch (TransportException e) {
                lastFailure = e;
                throw e;
            }
            sessions.removeIf(earlier -> !earlier.isOpen());
            sessions.add(current);
            session = current;
            return current;
        }
    }

    @Override
    public <T> T withAnother(boolean wholeRoute, Function<Link, T> use) {
        Dialer way = wholeRoute ? dialer.withOwnJumpHosts() : dialer;
        try {
            return use.apply(new SshLink(label, target, hopsToGo, way));
        } finally {
            if (wholeRoute) way.close();
        }
    }

    private SshSettings settings() {
        SshSettings known = settings;
        if (known != null) return known;
        SshSettings resolved = SshClient.resolve(label, target);
        resolved.requireSupported(hopsToGo > 0);
        settings = resolved;
        return resolved;
    }

    @Override
    public String user() {
        return settings().user();
    }

    @Override
    public int maxShells() {
        return MAX_SHELLS;
    }

    @Override
    public Duration patience() {
        return settings().connectTimeout();
    }

    @Override
    public void close() {
        sessions.forEach(SshSession::close);
    }
}
