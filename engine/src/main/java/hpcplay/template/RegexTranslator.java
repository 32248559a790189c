package hpcplay.template;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Rewrites a Python pattern for java.util.regex. Named groups become numbered, as Java allows fewer names. */
final class RegexTranslator {
    private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?P<(\\w+)>");
    private static final Pattern NAMED_REFERENCE = Pattern.compile("\\(\\?P=(\\w+)\\)");
    private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*\\)");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([aimsux]+)([:)])");
    private static final Pattern REPEAT = Pattern.compile("\\{(?:(\\d+)|(\\d*),(\\d*))}");
    private static final Pattern OCTAL = Pattern.compile("\\\\(0[0-7]{0,2}|[0-3][0-7]{2})");
    private static final Pattern LONG_CODE_POINT = Pattern.compile("\\\\U(\\p{XDigit}{8})");
    private static final Pattern CLASS_START = Pattern.compile("\\[(\\^?)(]?)");

    private final String source;
    private final Matcher token;
    private final StringBuilder java = new StringBuilder();
    private final Map<String, Integer> groupNumbers = new LinkedHashMap<>();
    private int position;
    private int groups;

    RegexTranslator(String source) {
        this.source = source;
        this.token = COMMENT.matcher(source);
    }

    Map<String, Integer> groupNumbers() {
        return groupNumbers;
    }

    String translate() {
        while (position < source.length()) {
            char next = source.charAt(position);
            if (next == '\\') escape(false);
            else if (next == '(') group();
            else if (next == '{') brace();
            else if (next == '[' && take(CLASS_START)) characterClass();
            else if ("?*+|".indexOf(next) >= 0) choice(source.substring(position, ++position));
            else java.append(source.charAt(position++));
        }
        return java.toString();
    }

    private void group() {
        if (take(NAMED_GROUP)) {
            groupNumbers.put(token.group(1), ++groups);
            java.append('(');
        } else if (take(NAMED_REFERENCE)) {
            Integer number = groupNumbers.get(token.group(1));
            if (number == null) throw mistake("no group is named " + token.group(1));
            java.append("(?:\\").append(number).append(')');
        } else if (take(FLAGS)) {
            String flags = token.group(1);
            java.append("(?").append(flags.replaceAll("[au]", ""));
            java.append(flags.contains("a") ? "-U" : "").append(token.group(2));
        } else if (!take(COMMENT)) {
            boolean captures = !source.startsWith("(?", position);
            if (captures) groups++;
            java.append(captures ? "(" : "(?");
            position += captures ? 1 : 2;
        }
    }

    /** An empty lookahead follows each choice. It matches anywhere, and lets {@link MatchedText} count the attempt. */
    private void choice(String operator) {
        java.append(operator);
        if (position == source.length() || "?*+{".indexOf(source.charAt(position)) < 0) java.append("(?=)");
    }

    private void brace() {
        if (take(REPEAT)) {
            choice(token.group().replace("{,", "{0,"));
        } else {
            java.append('\\').append(source.charAt(position++));
        }
    }

    private void characterClass() {
        java.append('[').append(token.group(1)).append(token.group(2).isEmpty() ? "" : "\\]");
        while (position < source.length() && source.charAt(position) != ']') {
            char next = source.charAt(position);
            if (next == '\\') {
                escape(true);
            } else {
                if ("[&^ #".indexOf(next) >= 0) java.append('\\');
                java.append(source.charAt(position++));
            }
        }
    }

    private void escape(boolean inClass) {
        if (take(OCTAL)) {
            java.append("\\x{%x}".formatted(Integer.parseInt(token.group(1), 8)));
            return;
        }
        if (take(LONG_CODE_POINT)) {
            java.append("\\x{").append(token.group(1)).append('}');
            return;
        }
        if (position + 1 == source.length()) throw mistake("it ends in a backslash");
        char letter = source.charAt(position + 1);
        position += 2;
        // Java gives these a meaning, and Python refuses them.
        if ("cehkpzEGHPQRVX".indexOf(letter) >= 0) throw mistake("bad escape \\" + letter);
        java.append(
                switch (letter) {
                    case 'Z' -> "\\z";
                    case 'v' -> "\\x0b";
                    case 'b' -> inClass ? "\\x08" : "\\b";
                    default -> "\\" + letter;
                });
    }

    private boolean take(Pattern pattern) {
        if (!token.usePattern(pattern).region(position, source.length()).lookingAt()) return false;
        position = token.end();
        return true;
    }

    private PatternSyntaxException mistake(String description) {
        return new PatternSyntaxException(description, source, position);
    }
}
