package hpcplay.source;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Arguments in the one-line form {@code some text name=value other="two words"}.
 *
 * @param rest the words that are no pairs, with the spacing that they had
 */
public record KeyValues(List<Node.Entry> pairs, String rest) {
    private static final Pattern PAIR = Pattern.compile("([\\w.-]+)=(.*)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|[\\\\'\"nrt])");

    /** Takes out the pairs whose name is wanted. Their values are templates only if the line was one. */
    public static KeyValues parse(Node.Scalar line, Predicate<String> wanted) {
        String text = line.asText("arguments");
        List<Node.Entry> pairs = new ArrayList<>();
        StringBuilder rest = new StringBuilder();
        int position = 0;
        while (position < text.length()) {
            int start = position;
            while (start < text.length() && Character.isWhitespace(text.charAt(start))) start++;
            int end = endOfWord(text, start);
            Matcher pair = PAIR.matcher(text).region(start, end);
            if (pair.matches() && wanted.test(pair.group(1))) {
                Node.Scalar name = new Node.Scalar(Value.of(pair.group(1)), line.origin());
                pairs.add(new Node.Entry(name, line.withText(unescape(unquote(pair.group(2), line.origin())))));
            } else {
                rest.append(text, position, end);
            }
            position = end;
        }
        return new KeyValues(pairs, rest.toString().isBlank() ? "" : rest.toString());
    }

    /** A word ends at white space that is outside quotes and Jinja2 delimiters. */
    private static int endOfWord(String text, int start) {
        char quote = 0;
        int at = start;
        while (at < text.length() && (quote != 0 || !Character.isWhitespace(text.charAt(at)))) {
            char c = text.charAt(at);
            int closing = endOfDelimiters(text, at);
            if (closing > at) {
                at = closing;
            } else if (c == '\\' && at + 1 < text.length() && !Character.isWhitespace(text.charAt(at + 1))) {
                at += 2;
            } else {
                if (c == quote) quote = 0;
                else if (quote == 0 && (c == '"' || c == '\'')) quote = c;
                at++;
            }
        }
        return at;
    }

    private static int endOfDelimiters(String text, int at) {
        String closer = text.startsWith("{{", at) ? "}}" : text.startsWith("{%", at) ? "%}" : "";
        if (closer.isEmpty()) return at;
        int found = text.indexOf(closer, at + 2);
        return found < 0 ? text.length() : found + 2;
    }

    private static String unquote(String value, Origin origin) {
        if (!value.startsWith("\"") && !value.startsWith("'")) return value;
        int last = value.lastIndexOf(value.charAt(0));
        if (last == 0) throw new InputException(origin, "a quote in these arguments is never closed");
        return last == value.length() - 1 ? value.substring(1, last) : value;
    }

    private static String unescape(String value) {
        return ESCAPE.matcher(value).replaceAll(escape -> Matcher.quoteReplacement(character(escape)));
    }

    private static String character(MatchResult escape) {
        String code = escape.group(1);
        return switch (code.charAt(0)) {
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'x', 'u' -> Character.toString(Integer.parseInt(code.substring(1), 16));
            default -> code;
        };
    }
}
