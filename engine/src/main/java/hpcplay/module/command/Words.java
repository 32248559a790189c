package hpcplay.module.command;

import hpcplay.host.HostFailure;
import java.util.ArrayList;
import java.util.List;

/** Splits a command line at spaces, minding quotes and backslashes. Nothing else in it is special. */
final class Words {
    private static final char NO_QUOTE = 0;

    private Words() {}

    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = NO_QUOTE;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quote == NO_QUOTE && " \t\r\n".indexOf(c) >= 0) {
                if (inWord) words.add(word.toString());
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (c == '\\' && quote != '\'') {
                if (++i == line.length()) throw new HostFailure("the command ends in a lone backslash; double it");
                char escaped = line.charAt(i);
                if (quote == '"' && escaped != '"' && escaped != '\\') word.append(c);
                word.append(escaped);
            } else if (quote == NO_QUOTE && (c == '"' || c == '\'')) {
                quote = c;
            } else if (quote != NO_QUOTE && c == quote) {
                quote = NO_QUOTE;
            } else {
                word.append(c);
            }
        }
        if (quote != NO_QUOTE) throw new HostFailure("the command has a " + quote + " that is never closed");
        if (inWord) words.add(word.toString());
        return words;
    }
}
