package hpcplay.run;

import java.util.Optional;

/**
 * One task's turn in a run.
 *
 * @param number counts the run's tasks
 * @param handler the handler that the task runs for, by name and place
 */
public record Turn(int number, String title, Optional<String> handler) {}
