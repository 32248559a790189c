package hpcplay.host;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The answers that one host's tasks hand on to later ones, most of them asked ahead. Other hosts' changes count when a
 * task starts; during the task they race with it anyway. The host's own count at once.
 */
public final class Lookout {
    /** What is kept for one host. */
    static final int MOST_BYTES = 256 << 10;

    private static final Duration LIFETIME = Duration.ofSeconds(60);

    /** How many coming calls to ask for, by the number that have begun since the last surprise. */
    private static final List<Integer> REACHES = List.of(0, 0, 8, 32, 128, 256);

    private record Key(Connection connection, Account account, Observation<?> question) {}

    private final Disturbances disturbances;
    private final Map<Key, Sighting> answers = new LinkedHashMap<>();
    private final Set<Key> unread = new HashSet<>();
    private int quietCalls = REACHES.size();
    private long losses;
    private boolean stalled;

    public Lookout(Disturbances disturbances) {
        this.disturbances = disturbances;
    }

    /** Drops what the run, or time, has outdated. */
    public synchronized void catchUp() {
        drop((question, answer) -> answer.isOlderThan(LIFETIME) || !disturbances.spared(question, answer));
    }

    /** Notes that anything may have changed, anywhere. */
    public synchronized void sweep() {
        disturbances.sweep();
        forget();
    }

    synchronized void forget() {
        drop((question, answer) -> true);
    }

    synchronized void note(Change change) {
        disturbances.note(change);
        Optional<String> name = Disturbances.nameMadeBy(change);
        // A rehearsal sees a user's command coming. Any other change tells that more may follow.
        if (name.isEmpty() && !(change instanceof Command command && command.kind() == Command.Kind.ARBITRARY))
            quietCalls = 0;
        drop((question, answer) -> name.isEmpty()
                || answer.restsOn(question)
                        .filter(names -> !names.contains(name.get()))
                        .isEmpty());
    }

    /** How many answers were asked ahead and dropped unread. */
    public synchronized long losses() {
        return losses;
    }

    Sighting.Moment now() {
        return disturbances.now();
    }

    synchronized void callBegins() {
        quietCalls++;
    }

    /** How many coming calls to ask for. It is few while changes keep outdating answers before they are read. */
    synchronized int reach() {
        return stalled ? 0 : REACHES.get(Math.min(quietCalls, REACHES.size() - 1));
    }

    /** A long loop over one file has no other questions, and must not be gone through for each of its items. */
    synchronized void foundNothingIn(int calls) {
        if (calls >= REACHES.get(2)) quietCalls = 0;
    }

    /** Ends looking ahead for this host, because it took too long. */
    synchronized void stall() {
        stalled = true;
    }

    synchronized Optional<Sighting> peek(Inquiry site, Observation<?> question) {
        return Optional.ofNullable(answers.get(key(site, question)));
    }

    synchronized Optional<Sighting> read(Inquiry site, Observation<?> question) {
        Key key = key(site, question);
        unread.remove(key);
        return Optional.ofNullable(answers.get(key));
    }

    /** Makes room by dropping the oldest. */
    synchronized void keep(Inquiry site, Map<Observation<?>, Sighting> more, Set<Observation<?>> ahead) {
        more.forEach((question, answer) -> {
            answers.put(key(site, question), answer);
            if (ahead.contains(question)) unread.add(key(site, question));
        });
        long bytes = answers.values().stream().mapToLong(Sighting::bytes).sum();
        for (var oldest = answers.entrySet().iterator(); bytes > MOST_BYTES; oldest.remove()) {
            Map.Entry<Key, Sighting> entry = oldest.next();
            bytes -= entry.getValue().bytes();
            lose(entry.getKey());
        }
    }

    private void drop(BiPredicate<Observation<?>, Sighting> outdated) {
        answers.entrySet().removeIf(entry -> {
            if (!outdated.test(entry.getKey().question, entry.getValue())) return false;
            lose(entry.getKey());
            return true;
        });
    }

    private void lose(Key key) {
        if (!unread.remove(key)) return;
        losses++;
        quietCalls = 0;
    }

    private static Key key(Inquiry site, Observation<?> question) {
        return new Key(site.connection(), site.account(), question);
    }
}
