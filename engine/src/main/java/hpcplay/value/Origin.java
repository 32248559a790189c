package hpcplay.value;

/** A place in the user's input. Lines and columns count from 1; 0 means that the input has none. */
public record Origin(String file, int line, int column) {
    /** A whole file, or an input that is not a file, such as a command-line option. */
    public static Origin of(String name) {
        return new Origin(name, 0, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
