package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.value.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Lets a load go on past a mistake, so that the user sees them all at once. */
final class Problems {
    static final int MAX_NESTING = 64;

    private final Map<String, InputException> found = new LinkedHashMap<>();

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
        if (depth <= MAX_NESTING) return;
        String problem = "roles, imports and includes are nested more than " + MAX_NESTING
                + " deep; does one of them lead back to itself?";
        throw new InvalidPlaybook(List.of(new InputException(origin, problem)));
    }

    void throwIfAny() {
        if (!found.isEmpty()) throw new InvalidPlaybook(List.copyOf(found.values()));
    }
}
