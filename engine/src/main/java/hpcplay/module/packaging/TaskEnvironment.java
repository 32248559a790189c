package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.module.api.Context;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The host as seen with a task's {@code environment}, such as its proxy. */
record TaskEnvironment(Context context) implements Host {
    /** A question that is asked with these variables set. */
    record Within<T>(Map<String, String> variables, Observation<T> question) implements Observation<T> {
        @Override
        public Shell script() {
            List<Shell> lines = new ArrayList<>();
            variables.forEach((name, value) -> lines.add(Shell.of("export", name + "=" + value)));
            lines.add(question.script());
            return Shell.lines(lines);
        }

        @Override
        public T parse(Reply reply) {
            return question.parse(reply);
        }
    }

    /** The question to ask, and to give an effect for. */
    <T> Observation<T> around(Observation<T> question) {
        Map<String, String> variables = new TreeMap<>();
        context.environment().forEach((name, value) -> variables.put(name, PythonText.str(Values.reveal(value))));
        return variables.isEmpty() ? question : new Within<>(variables, question);
    }

    @Override
    public <T> T observe(Observation<T> question) {
        return context.host().observe(around(question));
    }
}
