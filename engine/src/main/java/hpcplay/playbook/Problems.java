package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Warnings;
import hpcplay.value.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lets a load go on past a mistake, so that the user sees them all at once. */
final class Problems {
    static final int MAX_NESTING = 64;
    private static final int MAX_TASKS = 40_000;
    private static final int MAX_IMPORTS = 10_000;

    private final Map<String, InputException> found = new LinkedHashMap<>();

    private final boolean thorough;
    private int tasks;
    private int imports;

    /** A thorough load, for {@code --syntax-check}, reads on within a task, and counts unknown filters as mistakes. */
    Problems(boolean thorough) {
        this.thorough = thorough;
    }

    /** Runs a check of one part of a task, after whose failure the rest can still be read. */
    void check(Runnable part) {
        if (thorough) collect(part);
        else part.run();
    }

    /** Where unknown filters, tests and lookups go. A run only warns, because a condition may guard them. */
    Warnings ofUnknownNames(Warnings usual) {
        return thorough ? (origin, problem) -> add(new InputException(origin, problem)) : usual;
    }

    List<InputException> all() {
        return List.copyOf(found.values());
    }

    void collect(Runnable reading) {
        try {
            reading.run();
        } catch (InputException e) {
            add(e);
        }
    }

    /** Checks each part. If any is wrong, all are noted and the whole is given up. */
    <T> void requireAll(List<T> parts, Consumer<T> check) {
        InputException last = null;
        for (T part : parts) {
            try {
                check.accept(part);
            } catch (InputException e) {
                add(e);
                last = e;
            }
        }
        if (last != null) throw last;
    }

    void add(InputException mistake) {
        found.putIfAbsent(mistake.origin() + mistake.problem(), mistake);
    }

    /** Stops the whole load: going on with a file that imports itself twice would take for ever. */
    void refuseNesting(int depth, Origin origin) {
        if (++imports > MAX_IMPORTS) throw tooMany(MAX_IMPORTS + " roles and imports", origin);
        if (depth <= MAX_NESTING) return;
        String problem = "roles, imports and includes are nested more than " + MAX_NESTING
                + " deep; does one of them lead back to itself?";
        throw new InvalidPlaybook(List.of(new InputException(origin, problem)));
    }

    /** Stops the whole load: a few files that each import the next twice give any number of tasks. */
    void countTask(Origin origin) {
        if (++tasks > MAX_TASKS) throw tooMany(MAX_TASKS + " tasks", origin);
    }

    /** Gives what is read, unless it has mistakes. */
    static <T> T unlessAny(Function<Problems, T> reading) {
        Problems problems = new Problems(false);
        T read = reading.apply(problems);
        problems.throwIfAny();
        return read;
    }

    void throwIfAny() {
        if (!found.isEmpty()) throw new InvalidPlaybook(List.copyOf(found.values()));
    }

    private static InvalidPlaybook tooMany(String what, Origin origin) {
        return new InvalidPlaybook(List.of(new InputException(
                origin,
                "the playbook has more than " + what
                        + " once its imports are expanded; loop over an include instead")));
    }
}
