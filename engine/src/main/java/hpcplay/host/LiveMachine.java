package hpcplay.host;

import static java.util.Objects.requireNonNull;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.OutputLimit;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The real host, as one account sees it during one module call. */
public final class LiveMachine implements Machine {
    private static final Logger LOG = LoggerFactory.getLogger(LiveMachine.class);

    /** An edit that rests on an older answer could undo what someone else has written since. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private final Inquiry inquiry;
    private final Lookout lookout;
    private final Optional<Foresight> foresight;
    private final Map<Observation<?>, Sighting> sightings = new HashMap<>();
    private final Answers answers = new Answers();
    private boolean restsOnOldAnswers;

    public LiveMachine(Connection connection, Account account, Optional<Instant> deadline) {
        this(connection, account, deadline, OutputLimit.among(1), new Lookout(new Disturbances()), Optional.empty());
    }

    /**
     * @param userOutput the limit for what the user's own commands print
     * @param foresight without it, the call gets no earlier answers, and its own questions outdate them all, since one
     *     may wait for something to happen
     */
    public LiveMachine(
            Connection connection,
            Account account,
            Optional<Instant> deadline,
            OutputLimit userOutput,
            Lookout lookout,
            Optional<Foresight> foresight) {
        this.inquiry = new Inquiry(connection, account, deadline, userOutput);
        this.lookout = lookout;
        this.foresight = foresight;
        lookout.callBegins();
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        if (observation instanceof NewLogin login)
            return observation.parse(login.tryOn(inquiry.connection(), inquiry.account()));
        Optional<T> known = answers.find(observation);
        if (known.isPresent()) return known.get();
        prefetch(List.of(observation));
        if (!observation.remembered())
            return requireNonNull(sightings.remove(observation)).read(observation);
        T answer = requireNonNull(sightings.get(observation)).read(observation);
        answers.put(new Effect<>(observation, answer));
        return answer;
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        Set<Observation<?>> open = new LinkedHashSet<>();
        for (Observation<?> observation : observations) {
            if (!sightings.containsKey(observation) && !recall(observation)) open.add(observation);
        }
        if (open.isEmpty()) return;
        // Who and where the account is matters to the record, just before a change.
        if (open.equals(Set.of(new Identity()))) {
            sightings.putAll(inquiry.ask(open, lookout.now()));
            return;
        }
        if (foresight.isPresent() && open.stream().allMatch(Observation::mayBeAskedAhead)) {
            askWithComing(open, foresight.get());
            return;
        }
        try {
            sightings.putAll(inquiry.ask(open, lookout.now()));
        } finally {
            lookout.sweep();
        }
    }

    private boolean recall(Observation<?> observation) {
        if (foresight.isEmpty() && !(observation instanceof Identity)) return false;
        Optional<Sighting> earlier = lookout.read(inquiry, observation);
        earlier.ifPresent(answer -> {
            sightings.put(observation, answer);
            restsOnOldAnswers |= answer.isOlderThan(FRESH);
        });
        return earlier.isPresent();
    }

    private void askWithComing(Set<Observation<?>> needed, Foresight coming) {
        Listener listener = new Listener(question -> lookout.peek(inquiry, question));
        coming.rehearse(listener, lookout.reach());
        Set<Observation<?>> ahead = listener.openQuestions();
        ahead.removeAll(needed);
        if (ahead.isEmpty()) lookout.foundNothingIn(listener.cuts());
        Map<Observation<?>, Sighting> found = new LinkedHashMap<>();
        if (!ahead.isEmpty()) found.putAll(tryAhead(needed, ahead));
        List<Observation<?>> rest =
                needed.stream().filter(one -> !found.containsKey(one)).toList();
        if (!rest.isEmpty()) found.putAll(inquiry.ask(rest, lookout.now()));
        needed.forEach(question -> sightings.put(question, requireNonNull(found.get(question))));
        lookout.keep(inquiry, found, ahead);
    }

    private Map<Observation<?>, Sighting> tryAhead(Set<Observation<?>> needed, Set<Observation<?>> ahead) {
        try {
            return inquiry.askAhead(
                    Stream.concat(needed.stream(), ahead.stream()).toList(), lookout.now());
        } catch (TransportException e) {
            if (e.kind() != TransportException.Kind.TIMED_OUT) throw e;
            LOG.debug("{}; from now on, each task asks for itself", e.getMessage());
            lookout.stall();
            return Map.of();
        }
    }

    /** Forgets all answers if one that this call has used is too old to act on, and says whether it did. */
    public boolean forgetIfOld() {
        if (!restsOnOldAnswers) return false;
        forget();
        lookout.forget();
        return true;
    }

    private void forget() {
        sightings.clear();
        answers.clear();
        restsOnOldAnswers = false;
    }

    @Override
    public Outcome apply(Change change) {
        forget();
        Instant start = Instant.now();
        Reply reply;
        try {
            reply = change instanceof Reboot reboot
                    ? new Rebooter(inquiry.connection(), inquiry.account(), inquiry.deadline(), Rebooter::sleep)
                            .run(reboot)
                    : inquiry.connection().run(inquiry.account(), making(change));
        } finally {
            lookout.note(change);
        }
        if (!reply.succeeded() && !isUsers(change)) throw new HostFailure(reply.complaint());
        return new Outcome.Applied(reply, start, Instant.now());
    }

    private Request making(Change change) {
        Request request = new Request(change.script(), change.stdin(), inquiry.deadline());
        if (change instanceof Wait) return request.asRepeatable();
        return isUsers(change) ? request.keeping(inquiry.userOutput()) : request;
    }

    /** Its module judges the exit status. */
    private static boolean isUsers(Change change) {
        return change instanceof Command command && command.kind() == Command.Kind.ARBITRARY;
    }
}
