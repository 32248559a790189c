package hpcplay.history;

import java.util.Optional;

/** One line of {@code journal.jsonl}. Exactly one of its parts is there. */
record Line(Optional<Place> place, Optional<RunStep> step, Optional<Applied> applied, Optional<TaskEnd> task) {
    /** A step has ended. The status is empty if it failed, or if a dry run only predicted it. */
    record Applied(int step, boolean failed, Optional<Integer> status) {}

    static Line of(Object part) {
        return new Line(
                as(part, Place.class), as(part, RunStep.class), as(part, Applied.class), as(part, TaskEnd.class));
    }

    private static <T> Optional<T> as(Object part, Class<T> type) {
        return Optional.of(part).filter(type::isInstance).map(type::cast);
    }
}
