package hpcplay.host;

/** What a command is known to do: once it has run, the observation gives this answer. */
public record Effect<T>(Observation<T> observation, T answer) {}
