package hpcplay.inventory;

import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types a value in an INI inventory: it is a Python literal if it reads as one, and otherwise text. */
final class PythonLiteral {
    private static final int MAX_DEPTH = 100;
    private static final Pattern STRING = Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\[\\\\'\"nrt]");
    private static final Pattern REAL =
            Pattern.compile("[-+]?(?:(?:\\d++\\.\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|\\d++[eE][-+]?\\d+)");
    private static final Pattern BASED = Pattern.compile("0(?:x\\p{XDigit}{1,99}|o[0-7]{1,99}|b[01]{1,99})");
    private static final Pattern INTEGER = Pattern.compile("[-+]?(?:0+|[1-9](?:_?\\d){0,99})");
    private static final Pattern WORD = Pattern.compile("True|False|None");
    private static final Pattern END = Pattern.compile("#.*|$");

    private static final class NotALiteral extends RuntimeException {}

    private final String text;
    private final Origin origin;
    private int position;
    private String taken = "";

    private PythonLiteral(String text, Origin origin) {
        this.text = text;
        this.origin = origin;
    }

    static Value read(String text, Origin origin) {
        try {
            return new PythonLiteral(text, origin).whole();
        } catch (NotALiteral e) {
            return Node.Scalar.written(text, origin).value();
        }
    }

    /** Values with commas between them are a tuple even without brackets. */
    private Value whole() {
        List<Value> items = new ArrayList<>(List.of(value(0)));
        if (take(END)) return items.get(0);
        do {
            expect(",");
            if (!take(END)) items.add(value(0));
        } while (!take(END));
        return new Value.Seq(items);
    }

    private Value value(int depth) {
        if (depth > MAX_DEPTH) throw new NotALiteral();
        if (take("[")) return list("]", depth);
        if (take("(")) return list(")", depth);
        if (take("{")) return dict(depth);
        if (take(STRING)) return string(taken.substring(1, taken.length() - 1));
        if (take(BASED)) {
            int radix = taken.charAt(1) == 'x' ? 16 : taken.charAt(1) == 'o' ? 8 : 2;
            return new Value.Int(new BigInteger(taken.substring(2), radix));
        }
        if (take(REAL)) return new Value.Real(Double.parseDouble(taken));
        if (take(INTEGER)) return new Value.Int(new BigInteger(taken.replace("_", "")));
        if (take(WORD)) return taken.equals("None") ? Value.NONE : Value.of(taken.equals("True"));
        throw new NotALiteral();
    }

    private Value string(String body) {
        String unescaped = ESCAPE.matcher(body)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
        return Node.Scalar.written(unescaped, origin).value();
    }

    private Value list(String closer, int depth) {
        List<Value> items = new ArrayList<>();
        while (!take(closer)) {
            items.add(value(depth + 1));
            if (take(",")) continue;
            expect(closer);
            return closer.equals(")") && items.size() == 1 ? items.get(0) : new Value.Seq(items);
        }
        return new Value.Seq(items);
    }

    private Value dict(int depth) {
        Map<Value, Value> entries = new LinkedHashMap<>();
        while (!take("}")) {
            Value key = value(depth + 1);
            expect(":");
            entries.put(key, value(depth + 1));
            if (take(",")) continue;
            expect("}");
            break;
        }
        return new Value.Dict(entries);
    }

    private void expect(String symbol) {
        if (!take(symbol)) throw new NotALiteral();
    }

    private boolean take(String symbol) {
        skipSpace();
        if (!text.startsWith(symbol, position)) return false;
        position += symbol.length();
        return true;
    }

    private boolean take(Pattern pattern) {
        skipSpace();
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) return false;
        taken = matcher.group();
        position = matcher.end();
        return true;
    }

    private void skipSpace() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) position++;
    }
}
