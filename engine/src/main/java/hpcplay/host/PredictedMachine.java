package hpcplay.host;

import java.util.List;
import java.util.Optional;

/** A host as it would be by now, during one task of a dry run. Changes to it are only noted. */
public final class PredictedMachine implements Machine {
    private final Prediction prediction;
    private final Host real;
    private Optional<String> doubt = Optional.empty();

    PredictedMachine(Prediction prediction, Host real) {
        this.prediction = prediction;
        this.real = real;
    }

    /** What the task found missing, although an earlier command or install might bring it. */
    public Optional<String> doubt() {
        return doubt;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        T answer = prediction.observe(observation, real);
        if (doubt.isEmpty() && prediction.openEnded()) doubt = observation.absence(answer);
        return answer;
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        real.prefetch(observations);
    }

    @Override
    public Outcome apply(Change change) {
        prediction.note(change, real);
        return new Outcome.Predicted();
    }
}
