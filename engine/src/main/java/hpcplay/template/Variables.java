package hpcplay.template;

import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The variables in scope, as written: a value may hold templates at any depth, and a mapping may be a lazy view. */
public interface Variables {
    Optional<Value> find(String name);

    Set<String> names();

    /** The inventory's hosts that a pattern selects. Outside a run there are none. */
    default List<String> hostsMatching(String pattern) {
        return List.of();
    }

    /** Runs a lookup that may change something or wait: a program, a request, or a new password. */
    default <T> T reachOut(Supplier<T> lookup) {
        return lookup.get();
    }
}
