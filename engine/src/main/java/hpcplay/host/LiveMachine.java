package hpcplay.host;

import static java.util.Objects.requireNonNull;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The real host, as one account sees it. */
public final class LiveMachine implements Machine {
    private final Connection connection;
    private final Account account;
    private final Optional<Instant> deadline;
    private final Map<Observation<?>, Reply> replies = new HashMap<>();

    public LiveMachine(Connection connection, Account account, Optional<Instant> deadline) {
        this.connection = connection;
        this.account = account;
        this.deadline = deadline;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        if (observation instanceof NewLogin login) return observation.parse(login.tryOn(connection, account));
        prefetch(List.of(observation));
        Reply reply = observation.remembered() ? replies.get(observation) : replies.remove(observation);
        return observation.parse(requireNonNull(reply));
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        List<? extends Observation<?>> open = observations.stream()
                .filter(observation -> !replies.containsKey(observation))
                .distinct()
                .toList();
        if (open.isEmpty()) return;
        List<Request> requests = open.stream()
                .map(observation -> new Request(observation.script(), observation.stdin(), deadline))
                .toList();
        List<Reply> fetched = connection.run(account, requests);
        for (int i = 0; i < open.size(); i++) replies.put(open.get(i), fetched.get(i));
    }

    @Override
    public Outcome apply(Change change) {
        replies.clear();
        Instant start = Instant.now();
        Reply reply = change instanceof Reboot reboot
                ? new Rebooter(connection, account, deadline, Rebooter::sleep).run(reboot)
                : connection.run(account, new Request(change.script(), change.stdin(), deadline));
        boolean judgedByModule = change instanceof Command command && command.kind() == Command.Kind.ARBITRARY;
        if (!reply.succeeded() && !judgedByModule) throw new HostFailure(reply.complaint());
        return new Outcome.Applied(reply, start, Instant.now());
    }
}
