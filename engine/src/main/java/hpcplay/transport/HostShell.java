package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.LOST;
import static hpcplay.transport.TransportException.Kind.TIMED_OUT;
import static hpcplay.transport.TransportException.Kind.UNREACHABLE;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One long-lived {@code sh} on a host, used by one thread at a time. */
final class HostShell {
    private static final Logger LOG = LoggerFactory.getLogger(HostShell.class);

    /** After this long a pause the host may have gone without a word, so we ask before we send a request. */
    static final Duration TRUSTED_PAUSE = Duration.ofSeconds(5);

    private final String host;
    private final Link link;
    private final Account account;
    private final Protocol protocol = new Protocol();
    private final ShellOutput output = new ShellOutput(protocol.token());
    private final Link.Started process;
    private final ShellInput input;
    private final AtomicBoolean overdue = new AtomicBoolean();
    private final CompletableFuture<String> fateOfOverdue = new CompletableFuture<>();
    private int processId;
    private long lastHeard = System.nanoTime();

    private HostShell(String host, Link link, Account account) throws Link.Full {
        this.host = host;
        this.link = link;
        this.account = account;
        this.process = link.start(output);
        this.input = new ShellInput(process.stdin());
    }

    static HostShell open(String host, Link link, Account account) throws Link.Full {
        HostShell shell = new HostShell(host, link, account);
        // Start-up files, PAM and a cold home directory take longer than a plain answer.
        Future<?> alarm = Background.after(link.patience().multipliedBy(3), shell::giveUp);
        try {
            shell.setUp();
            return shell;
        } catch (RuntimeException e) {
            shell.close();
            throw e;
        } finally {
            alarm.cancel(false);
        }
    }

    private void setUp() {
        if (account instanceof Account.Sudo sudo) {
            new SudoDialogue(host, sudo, input, output).hold(overdue::get, this::noShell);
        }
        input.send(protocol.setup());
        processId = output.nextReply().orElseThrow(this::noShell).reply().status();
        LOG.debug("{}: shell {} is ready for {}", host, processId, account);
    }

    private TransportException noShell() {
        String what = overdue.get() ? "did not answer in time" : "ended at once";
        return new TransportException(
                UNREACHABLE,
                host + ": logged in, but /bin/sh " + what + "; check the account's login shell and start-up files"
                        + Quote.of(output.unframedStdout() + output.unframedStderr()));
    }

    Account account() {
        return account;
    }

    boolean ended() {
        return overdue.get() || output.ended() || !process.reachable().getAsBoolean();
    }

    /** Whether a request sent now can be expected to arrive. */
    boolean answers() {
        if (ended()) return false;
        if (System.nanoTime() - lastHeard < TRUSTED_PAUSE.toNanos()) return true;
        Future<?> alarm = Background.after(link.patience(), this::giveUp);
        input.send(protocol.ping());
        boolean answered = output.nextReply().isPresent();
        return alarm.cancel(false) && answered;
    }

    /** Runs as many of the requests as fit in one exchange, and at least one. The rest have not run. */
    List<Reply> run(List<Request> requests) {
        Batch batch = Batch.firstOf(requests, protocol);
        List<Future<?>> alarms = setAlarms(batch.requests());
        try {
            input.send(batch.text());
            batch.streamed().ifPresent(this::stream);
            return receive(batch.requests().size());
        } catch (RuntimeException e) {
            close();
            throw e;
        } finally {
            alarms.forEach(alarm -> alarm.cancel(false));
            lastHeard = System.nanoTime();
        }
    }

    private void stream(Payload payload) {
        if (output.nextNudge() && input.stream(payload) && output.nextNudge()) input.send(Shell.script("\n"));
    }

    private List<Reply> receive(int count) {
        List<Reply> replies = new ArrayList<>();
        while (replies.size() < count) {
            Optional<ShellOutput.Ending> ending = output.nextReply();
            if (overdue.get()) throw new TransportException(TIMED_OUT, host + ": " + fateOfOverdue.join());
            replies.add(ending.orElseThrow(this::lost).reply());
            if (ending.get().last()) {
                LOG.debug("{}: leaving shell {} to a background process", host, processId);
                close();
                break;
            }
        }
        return replies;
    }

    private TransportException lost() {
        return new TransportException(
                LOST,
                host + ": the connection or its shell ended before the reply; the command may or may not have run");
    }

    private List<Future<?>> setAlarms(List<Request> requests) {
        List<Future<?>> alarms = new ArrayList<>();
        long replyCount = output.replyCount();
        for (Request request : requests) {
            long due = ++replyCount;
            request.deadline()
                    .map(deadline -> Duration.between(Instant.now(), deadline))
                    .ifPresent(left -> alarms.add(Background.after(left, () -> killUnlessAnswered(due))));
        }
        return alarms;
    }

    private void killUnlessAnswered(long replyCount) {
        if (output.replyCount() >= replyCount || overdue.getAndSet(true)) return;
        String fate = "it could not be killed and may still be running";
        try {
            killFromAnotherShell();
            fate = "it was killed, and may have done part of its work";
        } catch (TransportException | Link.Full e) {
            fate += " (" + e.getMessage() + ")";
        } finally {
            fateOfOverdue.complete("the command ran past its time limit; " + fate);
            close();
        }
    }

    private void killFromAnotherShell() throws Link.Full {
        HostShell killer = open(host, link, account);
        Future<?> alarm = Background.after(link.patience(), killer::close);
        try {
            // Over a new connection the host may have rebooted, and the process id be another program's.
            if (!process.reachable().getAsBoolean()) throw new TransportException(LOST, "the connection was lost");
            killer.run(List.of(Request.of(Protocol.kill(Shell.script("{}", processId)))));
        } finally {
            alarm.cancel(false);
            killer.close();
        }
    }

    private void giveUp() {
        fateOfOverdue.complete("the shell did not answer in time");
        overdue.set(true);
        close();
    }

    void close() {
        output.end();
        process.closer().run();
    }
}
