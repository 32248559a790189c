package hpcplay.transport;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One logged-in SSH connection, from its login to its end. */
final class SshSession implements Link.Carrier {
    private static final Logger LOG = LoggerFactory.getLogger(SshSession.class);
    private static final int DEFAULT_HEARTBEAT_SECONDS = 15;

    private final SshSettings settings;
    private final Session session;
    private final Wire wire;
    private final Optional<Path> forwardedAgent;
    private volatile boolean hasServed;
    private volatile boolean retired;
    private volatile boolean fellSilent;

    SshSession(SshSettings settings, Session session, Wire wire, boolean trusted) {
        this.settings = settings;
        this.session = session;
        this.wire = wire;
        this.forwardedAgent = settings.forwardedAgent().filter(socket -> trusted);
        // jsch forwards the session's keys, and those from files are not the host's to use.
        forwardedAgent.map(LoginKeys::agent).ifPresent(session::setIdentityRepository);
        scheduleHeartbeat(0);
    }

    boolean isOpen() {
        return session.isConnected() && !wire.isClosed() && !wire.dropped();
    }

    boolean takesShells() {
        return isOpen() && !retired;
    }

    @Override
    public Optional<String> loss() {
        if (isOpen()) return Optional.empty();
        return Optional.of(fellSilent ? "the host stopped answering keep-alives" : "the connection ended");
    }

    @Override
    public void retire() {
        retired = true;
    }

    Wire tunnelTo(SshSettings inner) {
        return Wires.tunnel(inner, session);
    }

    /** Empty if the connection turns out to be dead. */
    Optional<Link.Started> startShell(ShellOutput output) throws Link.Full {
        // jsch waits 20 s for a channel. The first may take longer, since it waits for PAM to open the session.
        Duration limit = settings.connectTimeout().multipliedBy(hasServed ? 1 : 3);
        Future<?> alarm = Background.after(limit, wire::close);
        try {
            while (isOpen()) {
                Optional<Link.Started> shell = tryShell(output);
                if (shell.isPresent()) return shell;
            }
            return Optional.empty();
        } finally {
            alarm.cancel(false);
        }
    }

    private Optional<Link.Started> tryShell(ShellOutput output) throws Link.Full {
        ChannelExec channel = null;
        try {
            channel = (ChannelExec) session.openChannel("exec");
            return channel == null ? Optional.empty() : Optional.of(exec(channel, output));
        } catch (JSchException | IOException e) {
            // jsch puts the reason for a refusal where the exit status goes.
            if (channel != null && channel.getExitStatus() >= 0) {
                throw new Link.Full("sshd refuses to start a shell; see MaxSessions in its sshd_config");
            }
            LOG.debug("{}: no shell was started: {}", settings.label(), e.getMessage());
            if (e.getCause() != null) wire.close();
            return Optional.empty();
        }
    }

    private Link.Started exec(ChannelExec channel, ShellOutput output) throws JSchException, IOException {
        // The login shell, which may be tcsh, sees only these two words.
        channel.setCommand("exec /bin/sh");
        channel.setOutputStream(output.stdout());
        channel.setErrStream(output.stderr());
        channel.setAgentForwarding(forwardedAgent.isPresent());
        settings.environment().forEach(channel::setEnv);
        OutputStream stdin = channel.getOutputStream();
        // Given a timeout, jsch would poll for the answer in steps of 10 ms.
        channel.connect();
        boolean first = !hasServed;
        hasServed = true;
        Runnable closer = () -> {
            if (isOpen()) Background.run(channel::disconnect);
        };
        return new Link.Started(stdin, this::isOpen, closer, this, first);
    }

    private void scheduleHeartbeat(int unanswered) {
        int seconds = settings.number("ServerAliveInterval");
        Duration interval = Duration.ofSeconds(seconds > 0 ? seconds : DEFAULT_HEARTBEAT_SECONDS);
        var unused = Background.after(interval, () -> heartbeat(unanswered));
    }

    private void heartbeat(int unanswered) {
        if (!isOpen()) return;
        boolean heard = wire.heardSinceLastAsked();
        if (!heard && unanswered >= Math.max(1, settings.number("ServerAliveCountMax"))) {
            LOG.debug("{}: no answer to {} keep-alives", settings.label(), unanswered);
            fellSilent = true;
            close();
            return;
        }
        // First, because sending blocks when the network has gone.
        scheduleHeartbeat(heard ? 1 : unanswered + 1);
        try {
            session.sendKeepAliveMsg();
        } catch (Exception e) {
            close();
        }
    }

    /** Never blocks: jsch's own thread sees the wire end, and winds up. */
    void close() {
        wire.close();
    }
}
