package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Filters that make or change numbers. */
final class NumberFilters {
    private static final Pattern DECIMAL = Pattern.compile("(?i)[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[-+]?\\d+)?");
    private static final Map<Integer, String> RADIX_PREFIXES = Map.of(2, "0b", 8, "0o", 16, "0x");
    private static final int MOST_DECIMALS = 400;

    private NumberFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "int",
                "default base",
                call -> toInt(call.opened(), call.integer("base", 10))
                        .or(() -> call.given("default"))
                        .orElse(Value.of(0)));
        filters.add(
                "float",
                "default",
                call -> toReal(call.opened())
                        .<Value>map(Real::new)
                        .or(() -> call.given("default"))
                        .orElse(new Real(0)));
        filters.add(
                "abs",
                call -> call.opened() instanceof Real real
                        ? new Real(Math.abs(real.value()))
                        : new Int(Types.whole(call.opened()).abs()));
        filters.add("round", "precision method", NumberFilters::round);
        filters.add("pow", "y", call -> Math.pow(call.real(call.subject()), call.real(call.required("y"))));
        filters.add(
                "root",
                "base",
                call -> Math.pow(
                        positive(call, true),
                        1 / call.option("base").map(call::real).orElse(2.0)));
        filters.add("log", "base", NumberFilters::log);
    }

    /** Python's {@code float}; empty where that fails. */
    static Optional<Double> toReal(Value value) {
        if (Types.isNumber(value)) return Optional.of(Types.real(value));
        if (!(value instanceof Text text)) return Optional.empty();
        String digits = digits(text);
        if (DECIMAL.matcher(digits).matches()) return Optional.of(Double.parseDouble(digits));
        if (digits.matches("[-+]?inf(inity)?")) {
            return Optional.of(digits.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        return digits.equals("nan") ? Optional.of(Double.NaN) : Optional.empty();
    }

    private static String digits(Text text) {
        return text.value().strip().toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{XDigit})_(?=\\p{XDigit})", "");
    }

    private static Optional<Value> toInt(Value value, int base) {
        if (Types.isWhole(value)) return Optional.of(new Int(Types.whole(value)));
        Optional<BigInteger> exact = value instanceof Text text ? parse(digits(text), base) : Optional.empty();
        return exact.or(() -> toReal(value).filter(Double::isFinite).map(real -> new BigDecimal(real).toBigInteger()))
                .map(Int::new);
    }

    private static Optional<BigInteger> parse(String digits, int base) {
        if (digits.length() > Limits.MAX_BITS) return Optional.empty();
        for (Map.Entry<Integer, String> prefix : RADIX_PREFIXES.entrySet()) {
            if ((base == 0 || base == prefix.getKey()) && digits.matches("[-+]?" + prefix.getValue() + "\\w+")) {
                return parse(digits.replaceFirst(prefix.getValue(), ""), prefix.getKey());
            }
        }
        try {
            return Optional.of(new BigInteger(digits, base == 0 ? 10 : base));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Value round(Call call) {
        int precision = Math.max(-MOST_DECIMALS, Math.min(MOST_DECIMALS, call.integer("precision", 0)));
        double number = call.real(call.subject());
        double scale = Math.pow(10, precision);
        return switch (call.text("method", "common")) {
            case "ceil" -> new Real(Math.ceil(number * scale) / scale + 0.0);
            case "floor" -> new Real(Math.floor(number * scale) / scale);
            case "common" ->
                call.opened() instanceof Real
                        ? new Real(new BigDecimal(number)
                                .setScale(precision, RoundingMode.HALF_EVEN)
                                .doubleValue())
                        : new Int(new BigDecimal(Types.whole(call.opened()))
                                .setScale(precision, RoundingMode.HALF_EVEN)
                                .toBigInteger());
            default -> throw new Problem("the method must be common, ceil or floor");
        };
    }

    private static double log(Call call) {
        double base = call.option("base").map(call::real).orElse(Math.E);
        double number = positive(call, false);
        return base == 10 ? Math.log10(number) : Math.log(number) / Math.log(base);
    }

    private static double positive(Call call, boolean orZero) {
        double number = call.real(call.subject());
        if (number < 0 || (number == 0 && !orZero)) throw new Problem("the number must be positive");
        return number;
    }
}
