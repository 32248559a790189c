package hpcplay.template.syntax;

import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of string and number literals. */
public final class Literals {
    private static final int LONGEST_NUMBER = 4300;
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-7]{1,3})"
            + "|(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:10|0\\p{XDigit})\\p{XDigit}{4})|([abfnrtv'\"\\\\])|\n)");

    private Literals() {}

    /** Applies Python's escapes; any other backslash stays. */
    public static String unescape(String body) {
        return ESCAPE.matcher(body).replaceAll(escape -> Matcher.quoteReplacement(character(escape)));
    }

    static Value number(Token token) {
        String text = token.text().replace("_", "").toLowerCase(Locale.ROOT);
        if (text.length() > LONGEST_NUMBER || text.matches("0[xob]")) {
            throw new SyntaxError("a number must have from 1 to " + LONGEST_NUMBER + " digits", token.offset());
        }
        if (text.startsWith("0x")) return new Int(new BigInteger(text.substring(2), 16));
        if (text.startsWith("0o")) return new Int(new BigInteger(text.substring(2), 8));
        if (text.startsWith("0b")) return new Int(new BigInteger(text.substring(2), 2));
        boolean real = text.contains(".") || text.contains("e");
        return real ? new Real(Double.parseDouble(text)) : new Int(new BigInteger(text));
    }

    private static String character(MatchResult escape) {
        if (escape.group(1) != null) return Character.toString(Integer.parseInt(escape.group(1), 8));
        if (escape.group(2) != null)
            return Character.toString(Integer.parseInt(escape.group(2).substring(1), 16));
        if (escape.group(3) == null) return "";
        return String.valueOf("\007\b\f\n\r\t\013'\"\\".charAt("abfnrtv'\"\\".indexOf(escape.group(3))));
    }
}
