package hpcplay.module.api;

import hpcplay.source.Excerpt;
import hpcplay.source.InputException;
import hpcplay.template.TemplateException;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How a module ended: the fields that {@code register} keeps, and what it asks of the engine. */
public final class Result {
    public static final String UNKNOWN_FIELD = "known_after_apply";

    private static final Result OK = new Result(Map.of("changed", Value.FALSE), List.of());

    private final Map<String, Value> fields;
    private final List<Directive> directives;

    private Result(Map<String, Value> fields, List<Directive> directives) {
        this.fields = fields;
        this.directives = directives;
    }

    public static Result ok() {
        return OK;
    }

    public static Result failure(Object message) {
        return OK.failed(true).with("msg", message);
    }

    /** A failure for a mistake in the user's files. The line is shown, but is no field and so is not recorded. */
    public static Result mistake(RuntimeException cause) {
        Result failure = failure(String.valueOf(cause.getMessage()));
        Optional<String> line = Optional.empty();
        if (cause instanceof InputException mistake) line = Excerpt.of(mistake.origin());
        if (cause instanceof TemplateException mistake) line = Excerpt.of(mistake.origin());
        return line.map(text -> failure.directing(new Directive.Print(text))).orElse(failure);
    }

    /** A dry run cannot tell how the task ends, because this is known only after apply. */
    public static Result unknown(String what) {
        return OK.with(UNKNOWN_FIELD, what);
    }

    /** Adds a field: a value, or plain Java data as {@link Values#from} takes it. */
    public Result with(String name, @Nullable Object data) {
        Map<String, Value> more = new LinkedHashMap<>(fields);
        more.put(name, Values.from(data));
        return new Result(more, directives);
    }

    public Result directing(Directive directive) {
        List<Directive> more = new ArrayList<>(directives);
        more.add(directive);
        return new Result(fields, List.copyOf(more));
    }

    /** The same result with each field and each directive passed through a function. */
    public Result map(BiFunction<String, Value, Value> field, UnaryOperator<Directive> directive) {
        Map<String, Value> mapped = new LinkedHashMap<>(fields);
        mapped.replaceAll(field);
        return new Result(mapped, directives.stream().map(directive).toList());
    }

    public Result changed(boolean changed) {
        return with("changed", changed);
    }

    public boolean changed() {
        return is("changed");
    }

    public Result failed(boolean failed) {
        return with("failed", failed);
    }

    public boolean failed() {
        return is("failed");
    }

    public boolean skipped() {
        return is("skipped");
    }

    public Optional<Value> get(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    public Value.Dict value() {
        return Value.Dict.of(fields);
    }

    public List<Directive> directives() {
        return directives;
    }

    private boolean is(String flag) {
        return Value.TRUE.equals(fields.get(flag));
    }
}
