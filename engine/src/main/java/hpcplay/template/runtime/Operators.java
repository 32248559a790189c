package hpcplay.template.runtime;

import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Python's operators. */
public final class Operators {
    private Operators() {}

    public static Value unary(String operator, Value operand) {
        Inspector inspector = new Inspector();
        return inspector.operate(operator, () -> {
            if (operator.equals("not")) return Value.of(!inspector.truth(operand));
            Value number = inspector.open(operand);
            if (!Types.isNumber(number)) throw Problem.expected("a number", number);
            return arithmetic("*", number, Value.of(operator.equals("-") ? -1 : 1), inspector);
        });
    }

    public static Value binary(String operator, Value left, Value right) {
        Inspector inspector = new Inspector();
        return inspector.operate("'" + operator + "'", () -> switch (operator) {
            case "+", "-", "*", "/", "//", "%", "**" -> arithmetic(operator, left, right, inspector);
            default -> Value.of(Comparison.holds(operator, left, right, inspector));
        });
    }

    public static Value arithmetic(String operator, Value left, Value right, Inspector inspector) {
        Value a = inspector.open(left);
        Value b = inspector.open(right);
        if (Types.isWhole(a) && Types.isWhole(b)) return whole(operator, Types.whole(a), Types.whole(b));
        if (Types.isNumber(a) && Types.isNumber(b)) return new Real(real(operator, Types.real(a), Types.real(b)));
        if (operator.equals("%") && a instanceof Text format) {
            return Value.of(PercentFormat.apply(format.value(), b, inspector));
        }
        if (operator.equals("+") && a instanceof Text x && b instanceof Text y) return Value.of(x.value() + y.value());
        if (operator.equals("+") && a instanceof Seq x && b instanceof Seq y) {
            Budget.spend(
                    Work.ITEM_COPIED,
                    Limits.items((double) x.items().size() + y.items().size()));
            List<Value> joined = new ArrayList<>(x.items());
            joined.addAll(y.items());
            return new Seq(joined);
        }
        if (operator.equals("*") && isSequence(a) && Types.isWhole(b)) return repeat(a, inspector.integer(b));
        if (operator.equals("*") && isSequence(b) && Types.isWhole(a)) return repeat(b, inspector.integer(a));
        if (operator.equals("-") && a instanceof Moment x && b instanceof Moment y) {
            return new Interval(Duration.between(y.time(), x.time()));
        }
        boolean text = operator.equals("+") && (a instanceof Text || b instanceof Text);
        throw new Problem("cannot combine " + Types.name(a) + " and " + Types.name(b)
                + (text ? "; join text with '~', or convert with '| int'" : ""));
    }

    private static boolean isSequence(Value value) {
        return value instanceof Text || value instanceof Seq;
    }

    private static Value repeat(Value sequence, int count) {
        int times = Math.max(0, count);
        if (sequence instanceof Seq seq) {
            int size = Limits.items((double) seq.items().size() * times);
            Budget.spend(Work.VALUE_READ, size);
            return new Seq(IntStream.range(0, size)
                    .mapToObj(i -> seq.items().get(i % seq.items().size()))
                    .toList());
        }
        String text = PythonText.str(sequence);
        Budget.spend(Work.CHARACTER_COPIED, Limits.characters((double) text.length() * times));
        return Value.of(text.repeat(times));
    }

    private static Value whole(String operator, BigInteger a, BigInteger b) {
        if (operator.equals("/") || (operator.equals("**") && b.signum() < 0)) {
            return new Real(real(operator, a.doubleValue(), b.doubleValue()));
        }
        if (operator.equals("**")) Limits.bits((a.bitLength() - 1) * b.doubleValue());
        BigInteger result = switch (operator) {
            case "+" -> a.add(b);
            case "-" -> a.subtract(b);
            case "*" -> a.multiply(b);
            case "%" -> remainder(a, b);
            case "//" -> a.subtract(remainder(a, b)).divide(b);
            default -> a.pow(b.intValueExact());
        };
        Limits.bits(result.bitLength());
        int words = Math.max(a.bitLength(), result.bitLength()) / Long.SIZE;
        if (words > 0) Budget.spend(Work.STEP, words);
        return new Int(result);
    }

    /** Python's remainder has the sign of the divisor. */
    private static BigInteger remainder(BigInteger a, BigInteger b) {
        if (b.signum() == 0) throw new Problem("division by zero");
        BigInteger remainder = a.remainder(b);
        return remainder.signum() * b.signum() < 0 ? remainder.add(b) : remainder;
    }

    private static double remainder(double a, double b) {
        double remainder = a % b;
        return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : Math.copySign(remainder, b);
    }

    private static double real(String operator, double a, double b) {
        boolean divides = operator.startsWith("/") || operator.equals("%");
        if ((divides && b == 0) || (operator.equals("**") && a == 0 && b < 0)) throw new Problem("division by zero");
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "%" -> remainder(a, b);
            case "//" -> Math.rint((a - remainder(a, b)) / b);
            default -> Math.pow(a, b);
        };
    }
}
