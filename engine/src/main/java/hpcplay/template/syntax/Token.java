package hpcplay.template.syntax;

/** A piece of template source. A string's text is its value, without quotes. */
record Token(Kind kind, String text, int offset) {
    enum Kind {
        DATA,
        PRINT_START,
        TAG_START,
        CLOSE,
        NAME,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    String describe() {
        return switch (kind) {
            case END -> "the end";
            case STRING -> "a string";
            default -> "'" + text.strip() + "'";
        };
    }
}
