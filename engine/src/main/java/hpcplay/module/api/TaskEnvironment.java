package hpcplay.module.api;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.Map;
import java.util.Optional;

/** The host as seen with a task's {@code environment}, which may name a proxy or a search path. */
public record TaskEnvironment(Context context) implements Host {
    private record Within<T>(Map<String, Value> variables, Observation<T> question) implements Observation<T> {
        @Override
        public Shell script() {
            return Command.of(Command.Kind.BOUNDED, question.script())
                    .within(variables)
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

    /** The question to ask, and to give an effect for. */
    public <T> Observation<T> around(Observation<T> question) {
        Map<String, Value> variables = context.environment();
        return variables.isEmpty() ? question : new Within<>(variables, question);
    }

    @Override
    public <T> T observe(Observation<T> question) {
        return context.host().observe(around(question));
    }
}
