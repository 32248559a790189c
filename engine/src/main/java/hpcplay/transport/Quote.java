package hpcplay.transport;

/** Another program's words inside a message of ours. */
final class Quote {
    private static final int LIMIT = 1000;

    private Quote() {}

    /** The end of the text, on one line and without control characters; nothing if it is blank. */
    static String of(String printed) {
        String end = printed.substring(Math.max(0, printed.length() - LIMIT));
        String line = end.strip().replaceAll("\\s*\\R\\s*", " / ").replaceAll("\\p{Cntrl}", " ");
        return line.isEmpty() ? "" : " (it said: " + line + ")";
    }
}
