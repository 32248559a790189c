package hpcplay.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits text into words by a shell's quoting rules, and expands nothing. */
public final class ShellWords {
    private ShellWords() {}

    /** The words; empty if a quote or backslash is left open. */
    public static Optional<List<String>> split(String text) {
        return split(text, false);
    }

    /** The words before an unquoted {@code #}, even one inside a word; empty if a quote or backslash is left open. */
    public static Optional<List<String>> splitBeforeComment(String text) {
        return split(text, true);
    }

    private static Optional<List<String>> split(String text, boolean comments) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (quote == 0 && Character.isWhitespace(c)) {
                if (inWord) words.add(word.toString());
                word.setLength(0);
                inWord = false;
                continue;
            }
            if (comments && c == '#' && quote == 0) break;
            inWord = true;
            if (c == '\\' && at == text.length()) return Optional.empty();
            if (c == '\\' && escapes(quote, text.charAt(at))) word.append(text.charAt(at++));
            else if (quote == 0 && (c == '"' || c == '\'')) quote = c;
            else if (quote != 0 && c == quote) quote = 0;
            else word.append(c);
        }
        if (inWord) words.add(word.toString());
        return quote == 0 ? Optional.of(words) : Optional.empty();
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
    }
}
