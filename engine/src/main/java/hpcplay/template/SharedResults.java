package hpcplay.template;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Chance;
import hpcplay.value.Plain;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Lets the hosts of one task share what is costly to evaluate, such as a template that goes through all hosts. A result
 * serves each host that would have read the same variables. Threads may share this, while {@code hostvars} stands still.
 */
public final class SharedResults {
    /** Below this many steps, evaluating again is as quick as comparing. */
    private static final long COSTLY = 1000;

    private static final int MOST_RESULTS = 16;

    private record Result(Reads reads, Value value) {}

    private final Map<Object, Results> bySource = new ConcurrentHashMap<>();

    /** The source is a value that tells what is evaluated. */
    Value get(Object source, Variables variables, Function<Variables, Value> evaluation) {
        return bySource.computeIfAbsent(source, unused -> new Results()).get(variables, evaluation);
    }

    private static final class Results {
        private final List<Result> known = new ArrayList<>();
        private volatile boolean cheap;
        private boolean learning = true;

        Value get(Variables variables, Function<Variables, Value> evaluation) {
            Optional<Value> shared = cheap ? Optional.empty() : findOrLearn(variables, evaluation);
            if (shared.isPresent()) return shared.get();
            Value own = evaluation.apply(variables);
            if (Budget.current().stepsTaken() >= COSTLY) cheap = false;
            return own;
        }

        /** Hosts wait for each other here, or all would evaluate it at once. */
        private synchronized Optional<Value> findOrLearn(Variables variables, Function<Variables, Value> evaluation) {
            for (Result result : known) {
                if (result.reads.holdFor(variables)) return Optional.of(result.value);
            }
            if (cheap || !learning) return Optional.empty();
            // It stays false if the evaluation fails.
            learning = false;
            long chances = Chance.taken();
            Reads reads = new Reads(variables);
            Value value = evaluation.apply(reads);
            if (!reads.areComplete() || Chance.taken() != chances) return Optional.of(value);
            boolean costly = Budget.current().stepsTaken() >= COSTLY;
            Value shared = costly ? Plain.noted(value) : value;
            known.add(new Result(reads, shared));
            cheap = known.size() == 1 && !costly;
            learning = known.size() < MOST_RESULTS;
            return Optional.of(shared);
        }
    }
}
