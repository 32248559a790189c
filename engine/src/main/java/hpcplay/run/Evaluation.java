package hpcplay.run;

import hpcplay.playbook.Keyword;
import hpcplay.playbook.Scope;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Evaluates a task's keywords against one stack of variables. It belongs to one thread. */
final class Evaluation {
    private final Visible variables;
    private final Scope scope;
    private final Templar templar;

    Evaluation(Visible variables) {
        this.variables = variables;
        this.scope = variables.scope();
        this.templar = new Templar(variables, variables.searchPath());
    }

    /** The same with one more layer on top. */
    Evaluation with(Map<String, Value> more) {
        return new Evaluation(variables.with(more));
    }

    /** For computing a secret: the variables and files that it reads are kept out of the run's record. */
    Evaluation forSecret() {
        return new Evaluation(variables.secretly());
    }

    SearchPath searchPath() {
        return variables.searchPath();
    }

    Templar templar() {
        return templar;
    }

    /** A variable's value, unless it is missing or null. */
    Optional<Value> variable(String name) {
        return variables.find(name).map(templar::resolve).filter(Evaluation::isGiven);
    }

    /** A keyword's value, unless it is not set, null or {@code omit}. */
    Optional<Value> setting(Keyword keyword) {
        return scope.setting(keyword).map(this::value).filter(Evaluation::isGiven);
    }

    Optional<Boolean> flag(Keyword keyword) {
        return scope.setting(keyword).flatMap(this::flag);
    }

    Optional<Boolean> flag(Node node) {
        return read(node, Values::asBoolean, "true or false");
    }

    Optional<Long> number(Node node) {
        return read(node, Values::asLong, "a whole number");
    }

    Optional<Duration> seconds(Node node) {
        return read(node, Evaluation::asSeconds, "a number of seconds");
    }

    Value value(Node node) {
        return templar.resolve(node.value());
    }

    String text(Node node) {
        return PythonText.str(Values.reveal(value(node)));
    }

    /** A name for people to read: as written if it cannot be evaluated, and with secrets masked. */
    String title(Node node) {
        try {
            return PythonText.str(value(node));
        } catch (TemplateException e) {
            return PythonText.str(node.value());
        }
    }

    /** True if all the conditions hold, false at the first that does not, and otherwise unknown. */
    Value all(List<Node> conditions) {
        Value verdict = Value.TRUE;
        for (Node condition : conditions) {
            Value holds = templar.condition(condition.value(), condition.origin());
            if (holds.equals(Value.FALSE)) return holds;
            if (holds instanceof Value.Unknown) verdict = holds;
        }
        return verdict;
    }

    private <T> Optional<T> read(Node node, Function<Value, Optional<T>> reader, String expected) {
        Value value = value(node);
        if (!isGiven(value) || value instanceof Value.Unknown) return Optional.empty();
        return Optional.of(reader.apply(Values.reveal(value))
                .orElseThrow(() -> new InputException(
                        node.origin(), "this must be " + expected + ", not " + PythonText.repr(value))));
    }

    private static Optional<Duration> asSeconds(Value value) {
        return Optional.of(PythonText.str(value).strip())
                .filter(text -> text.matches("\\d{1,9}(\\.\\d+)?"))
                .map(text -> Duration.ofMillis(Math.round(Double.parseDouble(text) * 1000)));
    }

    private static boolean isGiven(Value value) {
        return !(value instanceof Value.None || value instanceof Value.Omit);
    }
}
