package hpcplay.report;

/** A part of a line. */
record Phrase(Colour colour, String text) {}
