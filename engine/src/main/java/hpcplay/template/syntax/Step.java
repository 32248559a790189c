package hpcplay.template.syntax;

/** A statement, and how many characters of the source come before it. */
public record Step(Statement statement, int offset) {}
