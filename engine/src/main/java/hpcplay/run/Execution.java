package hpcplay.run;

import hpcplay.host.Difference;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.transport.TransportException;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of a task on one host, or of one item of its loop.
 *
 * @param delegate the host that it ran on, if that is another
 * @param bindings the loop's variables
 * @param label how the loop's item is shown
 */
public record Execution(
        Result result,
        List<Difference> differences,
        Optional<String> delegate,
        Map<String, Value> bindings,
        Value label) {

    public enum Status {
        OK,
        CHANGED,
        /** A dry run could not tell. */
        UNKNOWN,
        SKIPPED,
        FAILED,
        UNREACHABLE
    }

    static Execution of(Result result) {
        return of(result, List.of());
    }

    public static Execution of(Result result, List<Difference> differences) {
        return new Execution(result, differences, Optional.empty(), Map.of(), Value.NONE);
    }

    /** The result of a task whose request got no reply. */
    public static Result resultOf(TransportException cause) {
        String message = String.valueOf(cause.getMessage());
        return switch (cause.kind()) {
            case UNREACHABLE, REFUSED, LOST ->
                Result.ok().with("unreachable", true).with("msg", message);
            case TIMED_OUT, SUDO_FAILED -> Result.failure(message);
        };
    }

    public Status status() {
        if (result.get("unreachable").filter(Value.TRUE::equals).isPresent()) return Status.UNREACHABLE;
        if (result.failed()) return Status.FAILED;
        if (result.skipped()) return Status.SKIPPED;
        if (result.get(Result.UNKNOWN_FIELD).isPresent()) return Status.UNKNOWN;
        return result.changed() ? Status.CHANGED : Status.OK;
    }

    public boolean succeeded() {
        return status() != Status.FAILED && status() != Status.UNREACHABLE;
    }

    /** Whether all that it did was to name tasks or a role. */
    public boolean isInclude() {
        return result.directives().stream()
                .anyMatch(directive ->
                        directive instanceof Directive.IncludeTasks || directive instanceof Directive.IncludeRole);
    }

    /** Whether its result is the point of the task, as with {@code debug}. */
    public boolean isShown() {
        return result.directives().contains(new Directive.Show());
    }

    /** What it has laid out for people, such as a table. */
    public List<String> printed() {
        return result.directives().stream()
                .filter(Directive.Print.class::isInstance)
                .map(directive -> ((Directive.Print) directive).text())
                .toList();
    }

    /** What {@code register} keeps. */
    Value registered() {
        if (status() == Status.UNKNOWN) return Value.UNKNOWN;
        Map<String, Value> fields = result.value().fields();
        if (status() != Status.SKIPPED && status() != Status.UNREACHABLE) fields.putIfAbsent("failed", Value.FALSE);
        fields.putAll(bindings);
        return Value.Dict.of(fields);
    }

    Execution with(Result other) {
        return new Execution(other, differences, delegate, bindings, label);
    }

    Execution forItem(Map<String, Value> itemBindings, Value itemLabel) {
        return new Execution(result, differences, delegate, itemBindings, itemLabel);
    }
}
