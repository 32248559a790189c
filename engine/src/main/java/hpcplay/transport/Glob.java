package hpcplay.transport;

import java.util.regex.Pattern;

/** OpenSSH's patterns, in which only {@code *} and {@code ?} are special. */
final class Glob {
    private Glob() {}

    static boolean matches(String glob, String text) {
        if (glob.indexOf('*') < 0 && glob.indexOf('?') < 0) return glob.equals(text);
        return text.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    }
}
