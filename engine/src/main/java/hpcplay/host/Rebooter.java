package hpcplay.host;

import hpcplay.host.system.BootId;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import hpcplay.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Applies a {@link Reboot}, the one change that outlasts its connection. */
final class Rebooter {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** sshd holds a refused login against us for 5 seconds. It refuses ordinary users while the host boots. */
    private static final Duration FIRST_PAUSE_AFTER_REFUSAL = Duration.ofSeconds(6);

    private static final int MOST_REFUSALS = 5;
    private static final int KILLED_BY_SIGNAL = 128;

    private final Connection connection;
    private final Account account;
    private final Optional<Instant> taskDeadline;
    private final Consumer<Duration> sleeper;
    private String lastSeen = "it has not gone down";
    private int refusals;

    Rebooter(Connection connection, Account account, Optional<Instant> taskDeadline, Consumer<Duration> sleeper) {
        this.connection = connection;
        this.account = account;
        this.taskDeadline = taskDeadline;
        this.sleeper = sleeper;
    }

    /** The reply is that of the reboot's test. */
    Reply run(Reboot reboot) {
        start(reboot);
        Instant end = capped(Instant.now().plus(reboot.settling()).plus(reboot.timeout()));
        Duration pause = reboot.settling().plusSeconds(1);
        for (int attempt = 2; ; attempt++) {
            connection.close();
            Duration left = Duration.between(Instant.now(), end);
            if (left.isNegative()) throw new HostFailure("the host is not back from its reboot in time: " + lastSeen);
            sleeper.accept(min(pause, left));
            int refusalsBefore = refusals;
            Optional<Reply> reply = logIn(reboot);
            if (reply.isPresent()) return reply.get();
            pause = refusals > refusalsBefore
                    ? FIRST_PAUSE_AFTER_REFUSAL.multipliedBy(1L << refusalsBefore)
                    : min(Duration.ofSeconds(attempt), LONGEST_PAUSE);
        }
    }

    /** The host may well go down before it replies, and kill the command as it does. */
    private void start(Reboot reboot) {
        try {
            Instant end = capped(Instant.now().plus(reboot.timeout()));
            Reply reply = connection.run(account, new Request(reboot.script(), Optional.empty(), Optional.of(end)));
            if (!reply.succeeded() && reply.status() <= KILLED_BY_SIGNAL) {
                throw new HostFailure("the reboot command failed: " + reply.complaint());
            }
        } catch (TransportException e) {
            if (e.kind() != TransportException.Kind.LOST) throw e;
        }
    }

    private Optional<Reply> logIn(Reboot reboot) {
        try {
            BootId bootId = new BootId();
            if (bootId.parse(ask(bootId.script(), reboot.patience())).equals(reboot.bootId())) {
                lastSeen = "it has not gone down";
                return Optional.empty();
            }
            Reply test = ask(reboot.test(), PATIENCE);
            lastSeen = "its test command fails: " + test.complaint();
            return Optional.of(test).filter(Reply::succeeded);
        } catch (TransportException e) {
            if (e.kind() == TransportException.Kind.REFUSED && ++refusals > MOST_REFUSALS) throw e;
            lastSeen = String.valueOf(e.getMessage());
            return Optional.empty();
        } catch (HostFailure killedByTheShutdown) {
            lastSeen = String.valueOf(killedByTheShutdown.getMessage());
            return Optional.empty();
        }
    }

    private Reply ask(Shell script, Duration patience) {
        return connection.run(
                account,
                new Request(
                        script,
                        Optional.empty(),
                        Optional.of(capped(Instant.now().plus(patience)))));
    }

    private Instant capped(Instant time) {
        return min(time, taskDeadline.orElse(time));
    }

    private static <T extends Comparable<T>> T min(T one, T other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new HostFailure("interrupted while waiting for the reboot");
        }
    }
}
