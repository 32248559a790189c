package hpcplay.source;

import hpcplay.value.Value;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Pattern;

/** Types unquoted scalars as Ansible's YAML 1.1 reader does. Dates stay text. */
public final class YamlScalars {
    private static final Pattern INTEGER = Pattern.compile(
            "[-+]?(?:0b_*[01][01_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*|0[0-7_]*|[1-9][\\d_]*(?::[0-5]?\\d)*+)");
    private static final Pattern REAL = Pattern.compile(
            "(?:[-+]?\\d[\\d_]*\\.[\\d_]*|\\.\\d[\\d_]*)(?:[eE][-+]\\d+)?|[-+]?\\d[\\d_]*(?::[0-5]?\\d)++\\.[\\d_]*");
    private static final int LONGEST_NUMBER = 4300;

    private YamlScalars() {}

    /** The null, boolean or number that the unquoted text stands for; empty if it is just text. */
    public static Optional<Value> typed(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> Optional.of(Value.NONE);
            case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> Optional.of(Value.TRUE);
            case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> Optional.of(Value.FALSE);
            case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> real(Double.POSITIVE_INFINITY);
            case "-.inf", "-.Inf", "-.INF" -> real(Double.NEGATIVE_INFINITY);
            case ".nan", ".NaN", ".NAN" -> real(Double.NaN);
            default -> number(text);
        };
    }

    private static Optional<Value> number(String text) {
        if (text.length() > LONGEST_NUMBER || "+-.0123456789".indexOf(text.charAt(0)) < 0) return Optional.empty();
        boolean negative = text.startsWith("-");
        String digits = text.replace("_", "").replaceFirst("^[-+]", "");
        if (INTEGER.matcher(text).matches()) {
            BigInteger magnitude = integer(digits);
            return Optional.of(new Value.Int(negative ? magnitude.negate() : magnitude));
        }
        if (!REAL.matcher(text).matches()) return Optional.empty();
        double magnitude = 0;
        for (String part : digits.split(":", -1)) magnitude = magnitude * 60 + Double.parseDouble(part);
        return real(negative ? -magnitude : magnitude);
    }

    private static BigInteger integer(String digits) {
        if (digits.startsWith("0b")) return new BigInteger(digits.substring(2), 2);
        if (digits.startsWith("0x")) return new BigInteger(digits.substring(2), 16);
        if (digits.startsWith("0")) return new BigInteger(digits, 8);
        BigInteger total = BigInteger.ZERO;
        for (String part : digits.split(":", -1)) {
            total = total.multiply(BigInteger.valueOf(60)).add(new BigInteger(part));
        }
        return total;
    }

    private static Optional<Value> real(double number) {
        return Optional.of(new Value.Real(number));
    }
}
