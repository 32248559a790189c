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

    /** A connection that ends meanwhile is {@code LOST}, though no request has been sent. */
    static HostShell open(String host, Link link, Account account) throws Link.Full {
        HostShell shell = new HostShell(host, link, account);
        shell.start(shell.process.freshGroups() || account instanceof Account.Sudo);
        return shell;
    }

    private void start(boolean freshGroups) {
        // Start-up files, PAM and a cold home directory take longer than a plain answer.
        Future<?> alarm = Background.after(link.patience().multipliedBy(3), this::giveUp);
        try {
            setUp(freshGroups);
        } catch (RuntimeException e) {
            Optional<String> loss = process.carrier().loss().filter(how -> !overdue.get());
            close();
            throw loss.isEmpty() ? e : new TransportException(LOST, host + ": " + loss.get() + " as a shell started");
        } finally {
            alarm.cancel(false);
        }
    }

    private void setUp(boolean freshGroups) {
        if (account instanceof Account.Sudo sudo) {
            new SudoDialogue(host, sudo, input, output).hold(overdue::get, this::noShell);
        }
        input.send(protocol.setup(freshGroups));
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
        output.expect(OutputLimit.LARGEST);
        input.send(protocol.ping());
        Traffic.count(1, 0);
        boolean answered = output.nextReply().isPresent();
        return alarm.cancel(false) && answered;
    }

    /** Runs as many of the requests as fit in one exchange, or none if the shell lacks a group. The rest have not run. */
    List<Reply> run(List<Request> requests) {
        Batch batch = Batch.firstOf(requests, protocol);
        List<Future<?>> alarms = setAlarms(batch.requests());
        batch.requests().forEach(request -> output.expect(request.limit()));
        try {
            input.send(batch.text());
            Traffic.count(batch.streamed().isPresent() ? 3 : 1, 0);
            batch.streamed().ifPresent(this::stream);
            return receive(batch.requests());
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

    private List<Reply> receive(List<Request> requests) {
        List<Reply> replies = new ArrayList<>();
        while (replies.size() < requests.size()) {
            Optional<ShellOutput.Ending> ending = output.nextReply();
            if (overdue.get()) throw unanswered(TIMED_OUT, fateOfOverdue.join(), requests);
            if (output.shows(ShellOutput.Breach.STALE_GROUPS)) {
                retireWithItsGroups();
                break;
            }
            replies.add(ending.orElseThrow(() -> unanswered(LOST, howLost(), requests))
                    .reply());
            Traffic.count(0, ending.get().processes());
            if (ending.get().last()) {
                LOG.debug("{}: leaving shell {} to a background process", host, processId);
                close();
                break;
            }
        }
        return replies;
    }

    /** sudo looks an account's groups up for each shell, but sshd only once for a connection. */
    private void retireWithItsGroups() {
        LOG.debug("{}: shell {} lacks a group that its account has joined", host, processId);
        if (account instanceof Account.Login) process.carrier().retire();
        close();
    }

    private String howLost() {
        if (output.shows(ShellOutput.Breach.NONSENSE)) return "the host's shell answered a command with nonsense";
        return process.carrier().loss().orElse("the host's shell ended") + " while a command ran";
    }

    private TransportException unanswered(TransportException.Kind kind, String cause, List<Request> requests) {
        return requests.stream().allMatch(Request::repeatable)
                ? new TransportException(kind, host + ": " + cause + ". It only looked at the host")
                : TransportException.ofUnknownOutcome(kind, host, cause);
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
        String fate = "could not be killed, so it may still be running";
        try {
            if (killFromAnotherShell()) fate = "was killed";
            else fate += " (part of it belongs to another user)";
        } catch (TransportException | Link.Full e) {
            fate += " (" + e.getMessage() + ")";
        } finally {
            fateOfOverdue.complete("a command ran past its time limit and " + fate);
            close();
        }
    }

    /** Says whether the command and all its processes were ours to kill. */
    private boolean killFromAnotherShell() throws Link.Full {
        HostShell killer = new HostShell(host, link, account);
        // Killing needs no group.
        killer.start(true);
        Future<?> alarm = Background.after(link.patience(), killer::close);
        try {
            // Over a new connection the host may have rebooted, and the process id be another program's.
            if (!process.reachable().getAsBoolean()) throw new TransportException(LOST, "the connection was lost");
            Request kill = Request.of(Protocol.kill(Shell.script("{}", processId)));
            return killer.run(List.of(kill)).stream().anyMatch(Reply::succeeded);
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
