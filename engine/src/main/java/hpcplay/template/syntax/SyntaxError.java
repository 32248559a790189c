package hpcplay.template.syntax;

/** Source that is not Jinja2. */
public final class SyntaxError extends RuntimeException {
    private final int offset;

    SyntaxError(String problem, int offset) {
        super("syntax error: " + problem, null, false, false);
        this.offset = offset;
    }

    /** How many characters of the source come before the mistake. */
    public int offset() {
        return offset;
    }
}
