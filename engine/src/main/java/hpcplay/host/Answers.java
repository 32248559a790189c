package hpcplay.host;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Observations with their answers. */
final class Answers {
    private final Map<Observation<?>, Object> answers = new ConcurrentHashMap<>();

    @SuppressWarnings("unchecked") // put pairs each observation with an answer of its own type
    <T> Optional<T> find(Observation<T> observation) {
        return Optional.ofNullable((T) answers.get(observation));
    }

    void put(Effect<?> effect) {
        answers.put(effect.observation(), effect.answer());
    }

    void clear() {
        answers.clear();
    }
}
