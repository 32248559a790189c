package hpcplay.template.runtime;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Text;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code text % values}. */
public final class PercentFormat {
    private static final Pattern FIELD = Pattern.compile("%(?:\\(([^)]*)\\))?([-+ #0]*)(\\d*)(?:\\.(\\d+))?[hlL]?(.?)");

    private PercentFormat() {}

    public static String apply(String format, Value operand, Inspector inspector) {
        Iterator<Value> values = (Types.isTuple(operand) ? inspector.items(operand) : List.of(operand)).iterator();
        String result = FIELD.matcher(format).replaceAll(field -> {
            if (field.group(5).equals("%")) return "%";
            if (field.group(1) == null && !values.hasNext()) throw new Problem("the format needs more values");
            Value value = field.group(1) == null
                    ? values.next()
                    : Members.get(operand, inspector.mark(Value.of(field.group(1))));
            return Matcher.quoteReplacement(field(field, inspector.plain(value)));
        });
        if (values.hasNext() && !(operand instanceof Dict)) throw new Problem("the format does not use every value");
        return result;
    }

    private static String field(MatchResult field, Value value) {
        String flags = field.group(2);
        String type = field.group(5).replaceAll("[iu]", "d");
        if (!type.matches("[srcdxXoeEfFgG]")) throw new Problem("unknown format code '" + field.group() + "'");
        if (type.equals("r") || type.equals("s") || (type.equals("c") && value instanceof Text)) {
            value = Value.of(type.equals("r") ? PythonText.repr(value) : PythonText.str(value));
            type = "s";
        } else if (type.equals("d") && value instanceof Real real) {
            value = new Int(new BigDecimal(real.value()).toBigInteger());
        }
        boolean zeros = flags.contains("0") && !flags.contains("-") && !type.equals("s");
        return new FieldFormat(
                        zeros ? "0" : " ",
                        zeros ? "=" : flags.contains("-") ? "<" : ">",
                        flags.contains("+") ? "+" : flags.contains(" ") ? " " : "",
                        flags.contains("#"),
                        Integer.parseInt("0" + field.group(3)),
                        "",
                        field.group(4) == null ? -1 : Integer.parseInt(field.group(4)),
                        type)
                .apply(value);
    }
}
