package hpcplay.host;

import static java.util.Objects.requireNonNull;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.OutputLimit;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

/** The real host, as one account sees it. */
public final class LiveMachine implements Machine {
    private final Connection connection;
    private final Account account;
    private final Optional<Instant> deadline;
    private final OutputLimit userOutput;
    private final Map<Observation<?>, Reply> replies = new HashMap<>();

    public LiveMachine(Connection connection, Account account, Optional<Instant> deadline) {
        this(connection, account, deadline, OutputLimit.among(1));
    }

    /** The limit is for what the user's own commands print. */
    public LiveMachine(Connection connection, Account account, Optional<Instant> deadline, OutputLimit userOutput) {
        this.connection = connection;
        this.account = account;
        this.deadline = deadline;
        this.userOutput = userOutput;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        if (observation instanceof NewLogin login) return observation.parse(login.tryOn(connection, account));
        prefetch(List.of(observation));
        Reply reply = observation.remembered() ? replies.get(observation) : replies.remove(observation);
        return read(observation, requireNonNull(reply));
    }

    private static <T> T read(Observation<T> observation, Reply reply) {
        try {
            T answer = observation.parse(reply);
            if (!reply.cut() || observation.holdsUserOutput()) return answer;
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
            // The exception's own message may quote the answer, which may be a secret.
            if (!reply.cut()) throw new HostFailure(about(observation) + " is not in the form that it should have");
        }
        throw new HostFailure(about(observation) + " is too long to read");
    }

    private static String about(Observation<?> observation) {
        return "the host's answer to the question " + observation.getClass().getSimpleName();
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        List<? extends Observation<?>> open = observations.stream()
                .filter(observation -> !replies.containsKey(observation))
                .distinct()
                .toList();
        if (open.isEmpty()) return;
        List<Reply> fetched =
                connection.run(account, open.stream().map(this::asking).toList());
        for (int i = 0; i < open.size(); i++) replies.put(open.get(i), fetched.get(i));
    }

    private Request asking(Observation<?> observation) {
        Request request = new Request(observation.script(), observation.stdin(), deadline).asRepeatable();
        return observation.holdsUserOutput() ? request.keeping(userOutput) : request;
    }

    @Override
    public Outcome apply(Change change) {
        replies.clear();
        Instant start = Instant.now();
        Reply reply = change instanceof Reboot reboot
                ? new Rebooter(connection, account, deadline, Rebooter::sleep).run(reboot)
                : connection.run(account, making(change));
        if (!reply.succeeded() && !isUsers(change)) throw new HostFailure(reply.complaint());
        return new Outcome.Applied(reply, start, Instant.now());
    }

    private Request making(Change change) {
        Request request = new Request(change.script(), change.stdin(), deadline);
        if (change instanceof Wait) return request.asRepeatable();
        return isUsers(change) ? request.keeping(userOutput) : request;
    }

    /** Its module judges the exit status. */
    private static boolean isUsers(Change change) {
        return change instanceof Command command && command.kind() == Command.Kind.ARBITRARY;
    }
}
