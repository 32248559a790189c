package hpcplay.run;

import hpcplay.host.HostFailure;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Connections;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import hpcplay.transport.Target;
import hpcplay.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * The locks that a run holds on hosts. A lock is a file that names one shell of a connection of its own, so it ends
 * with hpcplay. It is also a lease, because sshd takes hours to notice that a whole machine has gone.
 */
final class RunLocks implements AutoCloseable {
    private static final Duration RENEWAL = Duration.ofSeconds(10);
    private static final Duration LEASE = Duration.ofSeconds(60);

    /**
     * Prints who holds the lock, unless that is this run or nobody. The shell's start time tells it from a later
     * process with its id, and the uptime is the clock that a run does not set.
     */
    private static final String HOLDER = """
            file={} run={} lease={}
            started() { read -r line <"/proc/$1/stat" && set -- ${line##*) } && [ "$1" != Z ] && echo "${20}"; }
            holder() {
              read -r now line </proc/uptime
              now=${now%.*}
              read -r owner pid start renewed name <"$file" || return 1
              case $pid$start$renewed in '' | *[!0-9]*) return 1 ;; esac
              [ "$owner" != "$run" ] && [ "$(started "$pid")" = "$start" ] && [ $((now - renewed)) -lt "$lease" ] &&
                printf '%s\\n' "$name"
            } 2>/dev/null
            """;

    private static final String GUARD = """
            umask 077
            [ ! -L "$file" ] || { echo 'it is a link' >&2; exit 1; }
            exec 9>>"$file"
            flock 9 || exit
            """;
    private static final String TAKE = "holder || printf '%s\\n' \"$run $$ $(started $$) $now \"{} >\"$file\"";
    private static final String RELEASE = "holder || : >\"$file\"";

    private record Lock(Journal.Site site, String path) {}

    /** Drawn on first use, since that starts Java's secure random numbers. */
    private final AtomicReference<String> runId = new AtomicReference<>("");

    private final Instant began = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Connections connections;
    private final Interruption interruption;
    private final Consumer<Event> events;

    /** Each with the name by which others learn of this run. */
    private final Map<Lock, String> held = new ConcurrentHashMap<>();

    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();

    RunLocks(Connections connections, Interruption interruption, Consumer<Event> events) {
        this.connections = connections;
        this.interruption = interruption;
        this.events = events;
    }

    /** Takes the lock until the run ends, or tells who has it. */
    Optional<String> take(Journal.Site site, String path) {
        Lock lock = new Lock(site, path);
        String name = ownName();
        Optional<String> other = claim(lock, name);
        if (other.isEmpty() && held.put(lock, name) == null) {
            long pace = RENEWAL.toSeconds();
            var unused = renewals.scheduleWithFixedDelay(() -> renew(lock, name), pace, pace, TimeUnit.SECONDS);
        }
        return other;
    }

    /** Tells who has the lock, and touches nothing. */
    Optional<String> holder(Journal.Site site, String path) {
        return ask(connections.to(site.host(), site.target()), new Lock(site, path), Shell.script("holder || :"));
    }

    private Optional<String> claim(Lock lock, String name) {
        return ask(connection(lock), lock, Shell.script(GUARD + TAKE, name));
    }

    private synchronized void renew(Lock lock, String name) {
        try {
            if (!held.containsKey(lock)) return;
            claim(lock, name).ifPresent(other -> {
                held.remove(lock);
                events.accept(new Event.Warning(
                        "this run lost touch with " + lock.site().host() + ", and " + other + " has taken the lock "
                                + lock.path() + "; no new task starts"));
                interruption.request();
            });
        } catch (TransportException | HostFailure triedAgainNextTime) {
            // The host may be rebooting.
        }
    }

    private Optional<String> ask(Connection connection, Lock lock, Shell action) {
        String id =
                runId.updateAndGet(known -> known.isEmpty() ? UUID.randomUUID().toString() : known);
        Shell script = Shell.script(HOLDER + "{}", lock.path(), id, LEASE.toSeconds(), action);
        Reply reply = connection.run(
                lock.site().account(),
                new Request(script, Optional.empty(), Optional.of(Instant.now().plus(LEASE))));
        if (!reply.succeeded()) throw new HostFailure("cannot use the lock " + lock.path() + ": " + reply.complaint());
        return Optional.of(reply.stdout().strip()).filter(other -> !other.isEmpty());
    }

    /** Tasks close their host's connection, as {@code reset_connection} does, and that must not end the lock. */
    private Connection connection(Lock lock) {
        return connections.to(
                lock.site().host() + " (for its lock)", lock.site().target());
    }

    private String ownName() {
        Request who = Request.of(Shell.script("echo \"${SUDO_USER:-$(id -un)}@$(uname -n)\""));
        String user = connections
                .to("localhost", new Target.Local())
                .run(Account.LOGIN, who)
                .stdout()
                .strip();
        return "%s (process %d, since %s)"
                .formatted(user, ProcessHandle.current().pid(), began);
    }

    /** A closed connection would free a lock too, but a moment later than the next run may ask. */
    @Override
    public void close() {
        renewals.shutdownNow();
        synchronized (this) {
            held.keySet().forEach(this::release);
            held.clear();
        }
    }

    private void release(Lock lock) {
        try {
            ask(connection(lock), lock, Shell.script(GUARD + RELEASE));
        } catch (TransportException | HostFailure endsWithItsLease) {
            // Nothing more can be done from here.
        }
    }
}
