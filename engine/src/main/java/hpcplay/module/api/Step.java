package hpcplay.module.api;

import hpcplay.host.Change;
import hpcplay.host.Difference;
import hpcplay.host.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A module's next move. */
public sealed interface Step {
    record Done(Result result) implements Step {}

    /** Makes the changes in order, then goes on with one outcome for each. */
    record Apply(List<? extends Change> changes, Function<List<Outcome>, Step> next) implements Step {}

    /** Writes a file on the machine that hpcplay runs on, which no record covers. A dry run only shows the difference. */
    record Local(Path file, Difference difference, Supplier<Result> work, Result predicted) implements Step {}

    static Step done(Result result) {
        return new Done(result);
    }

    /** Makes the changes and ends with the result, which is "changed" if there are any. */
    static Step converge(List<? extends Change> changes, Result result) {
        return changes.isEmpty() ? done(result) : new Apply(changes, outcomes -> done(result.changed(true)));
    }
}
