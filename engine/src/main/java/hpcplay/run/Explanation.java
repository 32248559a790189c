package hpcplay.run;

import hpcplay.source.Definitions.Definition;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a variable comes from, on one host. Secrets keep their marks.
 *
 * @param findings one for each setting that wins in some task, in the order of those tasks
 * @param setters the tasks that set it while the run goes on
 * @param names the variables that there are, for a suggestion
 */
public record Explanation(List<Finding> findings, List<Setter> setters, Set<String> names) {
    /**
     * A setting that wins.
     *
     * @param value with its templates evaluated; empty if only a run can, for the reason in {@code obstacle}
     * @param overridden the strongest first
     * @param task the first one that sees this
     */
    public record Finding(
            Definition winner, Optional<Value> value, String obstacle, List<Definition> overridden, String task) {}

    /** A task, and the keyword or module by which it sets the variable. */
    public record Setter(String means, Origin origin) {}
}
