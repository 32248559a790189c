package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.LOST;
import static hpcplay.transport.TransportException.Kind.TIMED_OUT;
import static hpcplay.transport.TransportException.Kind.UNREACHABLE;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A host's shells. There is one for each account, and more only while threads overlap, as they do when many hosts
 * delegate to one.
 */
final class ShellPool implements Connection {
    private static final Logger LOG = LoggerFactory.getLogger(ShellPool.class);

    /** How often one call may lose its shell, with no harm done, before the host counts as unreachable. */
    private static final int MOST_SETBACKS = 3;

    /** sshd frees a closed session's place only once it has seen the shell exit. */
    private static final Duration PAUSE_WHEN_FULL = Duration.ofMillis(100);

    private static final int TRIES_WHEN_FULL = 20;

    private final String host;
    private final Link link;
    private final List<HostShell> idle = new ArrayList<>();
    private final List<HostShell> busy = new ArrayList<>();
    private final AtomicInteger closings = new AtomicInteger();
    private int opening;
    private int limit;

    ShellPool(String host, Link link) {
        this.host = host;
        this.link = link;
        this.limit = link.maxShells();
    }

    @Override
    public List<Reply> run(Account wanted, List<Request> requests) {
        Account account =
                wanted instanceof Account.Sudo sudo && sudo.user().equals(link.user()) ? Account.LOGIN : wanted;
        List<Reply> replies = new ArrayList<>();
        int closingsBefore = closings.get();
        int setbacks = 0;
        while (replies.size() < requests.size()) {
            List<Request> rest = requests.subList(replies.size(), requests.size());
            try {
                List<Reply> more = exchange(account, rest);
                if (more.isEmpty() && ++setbacks == MOST_SETBACKS) {
                    throw new TransportException(UNREACHABLE, host + ": no new shell gets all groups of its account");
                }
                replies.addAll(more);
            } catch (TransportException e) {
                if (e.kind() != LOST || e.outcomeUnknown()) throw e;
                boolean stopped = closings.get() != closingsBefore
                        || Thread.currentThread().isInterrupted();
                if (stopped) throw e;
                if (++setbacks == MOST_SETBACKS) {
                    throw new TransportException(
                            UNREACHABLE, e.getMessage() + "; gave up after " + setbacks + " tries");
                }
                LOG.debug("{}; trying again", e.getMessage());
            }
        }
        return replies;
    }

    private List<Reply> exchange(Account account, List<Request> requests) {
        HostShell shell = take(account);
        try {
            if (requests.get(0).deadline().filter(Instant.now()::isAfter).isPresent()) {
                throw new TransportException(TIMED_OUT, host + ": the time limit passed before the command began");
            }
            return shell.run(requests);
        } finally {
            giveBack(shell);
        }
    }

    @Override
    public Reply runOverNewLogin(Account account, Request request, boolean wholeRoute) {
        return link.withAnother(wholeRoute, another -> {
            try (Connection second = new ShellPool(host, another)) {
                return second.run(account, request);
            }
        });
    }

    private HostShell take(Account account) {
        int refusals = 0;
        while (true) {
            Optional<HostShell> waiting = idleShellOrRoom(account);
            if (waiting.isEmpty()) {
                try {
                    return open(account);
                } catch (Link.Full e) {
                    if (!lowerLimit() && ++refusals == TRIES_WHEN_FULL) {
                        throw new TransportException(UNREACHABLE, host + ": " + e.getMessage());
                    }
                    Background.sleep(PAUSE_WHEN_FULL);
                }
            } else if (answers(waiting.get())) {
                return waiting.get();
            }
        }
    }

    private boolean answers(HostShell shell) {
        boolean answers = false;
        try {
            answers = shell.answers();
            return answers;
        } finally {
            if (!answers) {
                shell.close();
                giveBack(shell);
            }
        }
    }

    /** An idle shell of the account; failing that, a place is kept for a new one. */
    private synchronized Optional<HostShell> idleShellOrRoom(Account account) {
        try {
            while (busy.size() + opening >= limit) wait();
        } catch (InterruptedException e) {
            throw Background.interrupted(UNREACHABLE);
        }
        for (int i = idle.size() - 1; i >= 0; i--) {
            if (idle.get(i).account().equals(account)) {
                HostShell shell = idle.remove(i);
                busy.add(shell);
                return Optional.of(shell);
            }
        }
        opening++;
        while (idle.size() + busy.size() + opening > limit) idle.remove(0).close();
        return Optional.empty();
    }

    private HostShell open(Account account) throws Link.Full {
        HostShell shell = null;
        try {
            shell = HostShell.open(host, link, account);
            return shell;
        } finally {
            synchronized (this) {
                opening--;
                if (shell != null) busy.add(shell);
                notifyAll();
            }
        }
    }

    /** Learns the host's limit from a refusal, and says whether any shell of ours explains it. */
    private synchronized boolean lowerLimit() {
        int shells = idle.size() + busy.size() + opening;
        limit = Math.max(1, Math.min(limit, shells));
        return shells > 0;
    }

    private synchronized void giveBack(HostShell shell) {
        busy.remove(shell);
        if (shell.ended()) {
            shell.close();
        } else {
            idle.add(shell);
        }
        notifyAll();
    }

    @Override
    public void close() {
        closings.incrementAndGet();
        // The link goes first: that frees any thread that is stuck writing to it.
        link.close();
        synchronized (this) {
            idle.forEach(HostShell::close);
            idle.clear();
            busy.forEach(HostShell::close);
            limit = link.maxShells();
        }
    }
}
