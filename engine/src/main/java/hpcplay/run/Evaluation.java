package hpcplay.run;

import hpcplay.playbook.Keyword;
import hpcplay.playbook.Layers;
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
        this.scope = variables.backdrop().scope();
        this.templar = variables.templar();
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

    Layers layers() {
        return variables.layers();
    }

    Templar templar() {
        return templar;
    }

    /** The same, with these for the connection's variables that the user has not set. */
    Evaluation connectedBy(Map<String, Value> connection) {
        return new Evaluation(variables.connectedBy(connection));
    }

    /** The value of a variable that the user has set, unless it is null. */
    Optional<Value> variable(String name) {
        return variables.written(name).map(templar::resolve).filter(Evaluation::isGiven);
    }

    /** A variable's text as it is written, if that holds a template. */
    Optional<String> templateOf(String name) {
        return variables
                .layers()
                .find(name)
                .filter(value -> Values.contains(value, Value.Template.class::isInstance))
                .map(Values::reveal)
                .map(PythonText::str);
    }

    /** A keyword's value, unless it is not set or null. */
    Optional<Value> setting(Keyword keyword) {
        return inForce(keyword).map(Setting::value).filter(Evaluation::isGiven);
    }

    Optional<Boolean> flag(Keyword keyword) {
        return inForce(keyword).flatMap(setting -> read(setting, Values::asBoolean, "true or false"));
    }

    private record Setting(Node node, Value value) {}

    /** The innermost setting, where {@code omit} stands for the next one out. */
    private Optional<Setting> inForce(Keyword keyword) {
        List<Node> nodes = scope.settings(keyword);
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Value value = value(nodes.get(i));
            if (!(value instanceof Value.Omit)) return Optional.of(new Setting(nodes.get(i), value));
        }
        return Optional.empty();
    }

    Optional<Boolean> flag(Node node) {
        return read(new Setting(node, value(node)), Values::asBoolean, "true or false");
    }

    Optional<Long> number(Node node) {
        return read(new Setting(node, value(node)), Values::asLong, "a whole number");
    }

    Optional<Duration> seconds(Node node) {
        return read(new Setting(node, value(node)), Evaluation::asSeconds, "a number of seconds");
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

    private static <T> Optional<T> read(Setting setting, Function<Value, Optional<T>> reader, String expected) {
        Value value = setting.value();
        if (!isGiven(value) || value instanceof Value.Unknown) return Optional.empty();
        return Optional.of(reader.apply(Values.reveal(value))
                .orElseThrow(() -> new InputException(
                        setting.node().origin(), "this must be " + expected + ", not " + PythonText.repr(value))));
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
