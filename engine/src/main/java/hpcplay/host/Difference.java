package hpcplay.host;

/** One part of a diff. The subject is a path, or a phrase such as "user alice". */
public sealed interface Difference {
    String subject();

    /** Text to compare line by line. */
    record Lines(String subject, String before, String after) implements Difference {}

    /** A change that a phrase tells, such as "mode 0644 -> 0600" or "secret content changes". */
    record Note(String subject, String phrase) implements Difference {}
}
