package hpcplay.host;

import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import java.time.Instant;
import java.util.Optional;

/** The real host, as one account sees it. */
public final class LiveMachine implements Machine {
    private final Connection connection;
    private final Account account;
    private final Optional<Instant> deadline;
    private final Answers answers = new Answers();

    public LiveMachine(Connection connection, Account account, Optional<Instant> deadline) {
        this.connection = connection;
        this.account = account;
        this.deadline = deadline;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        return answers.find(observation).orElseGet(() -> {
            Request request = new Request(observation.script(), Optional.empty(), deadline);
            T answer = observation.parse(connection.run(account, request));
            answers.put(new Effect<>(observation, answer));
            return answer;
        });
    }

    @Override
    public Outcome apply(Change change) {
        answers.clear();
        Instant start = Instant.now();
        Reply reply = connection.run(account, new Request(change.script(), change.stdin(), deadline));
        boolean judgedByModule = change instanceof Command command && command.kind() == Command.Kind.ARBITRARY;
        if (!reply.succeeded() && !judgedByModule) throw new HostFailure(reply.complaint());
        return new Outcome.Applied(reply, start, Instant.now());
    }
}
