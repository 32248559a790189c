package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.Observation;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.Map;
import java.util.Optional;

/** A question that is asked with the task's {@code environment}, which may name a proxy or a search path. */
record InEnvironment<T>(Observation<T> question, Map<String, Value> environment) implements Observation<T> {
    @Override
    public Shell script() {
        return Command.of(Command.Kind.BOUNDED, question.script())
                .within(environment)
                .script();
    }

    @Override
    public Optional<Payload> stdin() {
        return question.stdin();
    }

    @Override
    public T parse(Reply reply) {
        return question.parse(reply);
    }
}
