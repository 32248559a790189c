package hpcplay.template.syntax;

/** Where source was written, which decides how its string literals are read. */
public enum Dialect {
    /** A template file: backslashes are Python's escapes. */
    FILE,
    /** A YAML value: YAML has read the escapes, so backslashes between the print delimiters stay as they are. */
    INLINE,
    /** A condition, without delimiters: backslashes are Python's escapes, and a string may hold a template. */
    EXPRESSION
}
