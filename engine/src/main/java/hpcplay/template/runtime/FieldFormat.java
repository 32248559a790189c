package hpcplay.template.runtime;

import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * How one value is laid out, by {@code %} or by {@code str.format}.
 *
 * @param align one of {@code < > ^ =}, or empty for the value's own side
 * @param precision negative if none is given
 * @param type the conversion letter, or empty
 */
public record FieldFormat(
        String fill,
        String align,
        String sign,
        boolean prefixed,
        int width,
        String grouping,
        int precision,
        String type) {
    private static final int MAX_PRECISION = 1000;

    /** A float with this many decimals, rounded as Python does: by its exact binary value. */
    public static String fixed(double number, int decimals) {
        return new BigDecimal(number).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    public static String pad(String text, int width, String fill, String align) {
        int missing = Math.max(0, Limits.characters(width) - text.codePointCount(0, text.length()));
        Budget.spend(Work.CHARACTER_READ, Limits.characters((double) missing * fill.length()));
        int before = align.equals("<") ? 0 : align.equals("^") ? missing / 2 : missing;
        return fill.repeat(before) + text + fill.repeat(missing - before);
    }

    String apply(Value value) {
        Budget.spend(Work.LONG_STEP, 1);
        if (type.equals("s") && Types.isNumber(value)) throw Problem.expected("text for the format 's'", value);
        if (type.equals("s") || (type.isEmpty() && !(value instanceof Int || value instanceof Real))) {
            String text = PythonText.str(value);
            if (precision >= 0 && precision < text.length()) text = text.substring(0, precision);
            return pad(text, width, fill, align.isEmpty() ? "<" : align);
        }
        if (type.equals("c")) return pad(Character.toString(Types.whole(value).intValueExact()), width, fill, align);
        String prefix = (Types.real(value) < 0 ? "-" : sign) + (prefixed && type.matches("[xXob]") ? "0" + type : "");
        String digits = grouped(magnitude(value));
        if (type.matches("[XEFG]")) digits = digits.toUpperCase(Locale.ROOT);
        return align.equals("=")
                ? prefix + pad(digits, width - prefix.length(), fill, ">")
                : pad(prefix + digits, width, fill, align);
    }

    private String magnitude(Value value) {
        if (precision > MAX_PRECISION) throw new Problem("the precision is over " + MAX_PRECISION);
        double number = Math.abs(Types.real(value));
        if (value instanceof Real && !Double.isFinite(number)) return PythonText.str(new Real(number));
        int digits = precision < 0 ? 6 : precision;
        return switch (type.isEmpty() && value instanceof Int ? "d" : type) {
            case "d" -> whole(value, 10);
            case "x", "X" -> whole(value, 16);
            case "o" -> whole(value, 8);
            case "b" -> whole(value, 2);
            case "f", "F" -> fixed(number, digits);
            case "%" -> fixed(number * 100, digits) + "%";
            case "e", "E" -> scientific(rounded(number, digits + 1), digits);
            case "g", "G" -> general(number, Math.max(1, digits));
            case "" ->
                PythonText.str(new Real(
                        precision < 0 ? number : rounded(number, digits).doubleValue()));
            default -> throw new Problem("unknown format code '" + type + "'");
        };
    }

    private String whole(Value value, int radix) {
        return pad(Types.whole(value).abs().toString(radix), precision, "0", ">");
    }

    private String grouped(String digits) {
        if (grouping.isEmpty()) return digits;
        int end = digits.contains(".") ? digits.indexOf('.') : digits.length();
        return digits.substring(0, end).replaceAll("(?<=\\d)(?=(\\d{3})++$)", grouping) + digits.substring(end);
    }

    private static BigDecimal rounded(double number, int digits) {
        return new BigDecimal(number).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }

    private static String scientific(BigDecimal number, int decimals) {
        return number.movePointLeft(exponent(number))
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                + "e%+03d".formatted(exponent(number));
    }

    private static String general(double number, int digits) {
        BigDecimal shortest = rounded(number, digits).stripTrailingZeros();
        boolean plain = exponent(shortest) >= -4 && exponent(shortest) < digits;
        return plain ? shortest.toPlainString() : scientific(shortest, shortest.precision() - 1);
    }
}
