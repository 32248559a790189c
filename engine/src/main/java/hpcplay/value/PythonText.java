package hpcplay.value;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Template;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Unknown;
import java.math.BigDecimal;

/** Writes values as Python does, which is what playbooks expect in their files. A secret is masked. */
public final class PythonText {
    private PythonText() {}

    /** Python's {@code str}. */
    public static String str(Value value) {
        if (value instanceof Text text) return text.value();
        if (value instanceof Template template) return template.source();
        return repr(value);
    }

    /** Python's {@code repr}. */
    public static String repr(Value value) {
        if (value instanceof Text text) return quote(text.value());
        if (value instanceof Template template) return quote(template.source());
        if (value instanceof Int number) return number.value().toString();
        if (value instanceof Real number) return real(number.value());
        if (value instanceof Bool flag) return flag.value() ? "True" : "False";
        if (value instanceof None) return "None";
        if (value instanceof Unknown unknown) return unknown.preview();
        if (value instanceof Seq seq) {
            return seq.items().stream().map(PythonText::repr).collect(joining(", ", "[", "]"));
        }
        if (value instanceof Dict dict) {
            return dict.entries().entrySet().stream()
                    .map(entry -> repr(entry.getKey()) + ": " + repr(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value.toString();
    }

    private static String real(double number) {
        if (Double.isNaN(number)) return "nan";
        if (Double.isInfinite(number)) return number > 0 ? "inf" : "-inf";
        if (number == 0) return Double.toString(number);
        // Java 17's Double.toString does not always give the shortest digits.
        BigDecimal digits = new BigDecimal(NumberOutput.toString(number, true)).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent < -4 || exponent >= 16) {
            return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e%+03d".formatted(exponent);
        }
        return digits.scale() > 0 ? digits.toPlainString() : digits.toPlainString() + ".0";
    }

    private static String quote(String text) {
        char mark = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        StringBuilder quoted = new StringBuilder().append(mark);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                default -> {
                    if (c == mark || c == '\\') quoted.append('\\');
                    quoted.append(Character.isISOControl(c) ? "\\x%02x".formatted((int) c) : c);
                }
            }
        }
        return quoted.append(mark).toString();
    }
}
