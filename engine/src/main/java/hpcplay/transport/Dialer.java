package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.UNREACHABLE;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes SSH connections, and holds what they share: keys, jump hosts, and the limit on handshakes. */
final class Dialer {
    private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);

    /** From ten unfinished logins on, sshd drops some (MaxStartups). */
    private static final int HANDSHAKES_PER_SERVER = 8;

    private static final int TRIES_WHEN_DROPPED = 6;
    private static final int FIRST_PAUSE_MILLIS = 100;
    private static final int MAX_HOPS = 8;

    /** With the count in the key, a loop of jump hosts comes to an end instead of waiting for itself. */
    private record Hop(Target.Ssh target, int hopsToGo) {}

    private final Prompt operator;
    private final LoginKeys keys;
    private final Penalties penalties;
    private final Map<Hop, SshLink> jumpHosts = new ConcurrentHashMap<>();
    private final Map<String, Semaphore> gates = new ConcurrentHashMap<>();

    Dialer(Prompt prompt) {
        this(new Operator(prompt), new LoginKeys(), new Penalties());
    }

    private Dialer(Prompt operator, LoginKeys keys, Penalties penalties) {
        this.operator = operator;
        this.keys = keys;
        this.penalties = penalties;
    }

    /** One that has the same keys, and no connection to any jump host yet. */
    Dialer withOwnJumpHosts() {
        return new Dialer(operator, keys, penalties);
    }

    SshSession dial(Target.Ssh target, SshSettings settings, int hopsToGo) {
        for (int tries = 0; tries < TRIES_WHEN_DROPPED; tries++) {
            if (tries > 0) {
                long pause = (long) FIRST_PAUSE_MILLIS << (tries - 1);
                Background.sleep(
                        Duration.ofMillis(pause + ThreadLocalRandom.current().nextLong(pause)));
            }
            Optional<SshSession> session = logIn(target, settings, hopsToGo);
            if (session.isPresent()) return session.get();
        }
        throw settings.failure(settings.endpoint() + " closed the connection before the SSH greeting, "
                + TRIES_WHEN_DROPPED + " times; sshd may be overloaded (MaxStartups), or be turning this address away");
    }

    private Optional<SshSession> logIn(Target.Ssh target, SshSettings settings, int hopsToGo) {
        Background.sleep(penalties.pause(settings.endpoint(), Instant.now()));
        Login login = new Login(settings, target.password(), hopsToGo > 0, keys, operator);
        try {
            return inTurn(settings, () -> login.over(wire(target, settings, hopsToGo)));
        } finally {
            if (login.wasRefused()) penalties.noteRefusal(settings.endpoint(), Instant.now());
        }
    }

    private Optional<SshSession> inTurn(SshSettings settings, Supplier<Optional<SshSession>> handshake) {
        // Proxy commands share one gate, because we cannot tell which server each logs in to.
        String server = settings.find("ProxyCommand").isPresent()
                ? "ProxyCommand"
                : settings.find("ProxyJump").orElse("") + " " + settings.endpoint();
        Semaphore gate = gates.computeIfAbsent(server, name -> new Semaphore(HANDSHAKES_PER_SERVER));
        try {
            gate.acquire();
        } catch (InterruptedException e) {
            throw Background.interrupted(UNREACHABLE);
        }
        try {
            LOG.debug("{}: connecting to {} as {}", settings.label(), settings.endpoint(), settings.user());
            return handshake.get();
        } finally {
            gate.release();
        }
    }

    /** ConnectionAttempts counts tries to reach the port, a second apart, and never logins. */
    private Wire wire(Target.Ssh target, SshSettings settings, int hopsToGo) {
        Optional<String> hops = settings.find("ProxyJump");
        if (hops.isPresent())
            return jumpHost(settings, SshClient.jumpHost(settings.label(), hops.get(), target), hopsToGo + 1)
                    .tunnelTo(settings);
        Optional<String> command = settings.proxyCommand();
        if (command.isPresent()) return Wires.command(settings, command.get());
        for (int left = settings.number("ConnectionAttempts") - 1; left > 0; left--) {
            try {
                return Wires.direct(settings);
            } catch (TransportException e) {
                Background.sleep(Duration.ofSeconds(1));
            }
        }
        return Wires.direct(settings);
    }

    private SshSession jumpHost(SshSettings behind, Target.Ssh target, int hopsToGo) {
        if (hopsToGo > MAX_HOPS)
            throw behind.failure("more than " + MAX_HOPS + " jump hosts; does ProxyJump form a loop?");
        SshLink link = jumpHosts.computeIfAbsent(
                new Hop(target, hopsToGo), hop -> new SshLink("jump host " + target.host(), target, hopsToGo, this));
        try {
            return link.connected();
        } catch (TransportException e) {
            throw new TransportException(e.kind(), behind.label() + ": " + e.getMessage());
        }
    }

    void close() {
        jumpHosts.values().forEach(SshLink::close);
    }
}
