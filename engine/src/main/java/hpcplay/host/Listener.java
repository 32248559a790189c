package hpcplay.host;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A host for rehearsals. It gives the answers that are known already, and notes the first questions that are not. */
final class Listener implements Host {
    private static final int MOST_QUESTIONS = 250;

    private final Function<Observation<?>, Optional<Sighting>> known;
    private final Set<Observation<?>> open = new LinkedHashSet<>();
    private int cuts;

    Listener(Function<Observation<?>, Optional<Sighting>> known) {
        this.known = known;
    }

    Set<Observation<?>> openQuestions() {
        return open;
    }

    /** How many plans it has ended. */
    int cuts() {
        return cuts;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        prefetch(List.of(observation));
        return known.apply(observation).orElseThrow().read(observation);
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        List<? extends Observation<?>> unknown =
                observations.stream().filter(one -> known.apply(one).isEmpty()).toList();
        if (unknown.isEmpty()) return;
        if (open.size() + unknown.size() <= MOST_QUESTIONS)
            unknown.stream().filter(Observation::mayBeAskedAhead).forEach(open::add);
        cuts++;
        throw new Foresight.Cut();
    }
}
