package hpcplay.template.runtime;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code str.format}. */
public final class BraceFormat {
    private static final Pattern FIELD =
            Pattern.compile("\\{\\{|}}|\\{([^{}!:.\\[]*)([^{}!:]*)(?:!([rs]))?(?::((?:[^{}]|\\{\\w*})*))?}|[{}]");
    private static final Pattern MEMBER = Pattern.compile("[^.\\[\\]]+");
    private static final Pattern LAYOUT =
            Pattern.compile("(?:(.)?([<>^=]))?([-+ ]?)(#?)(0?)(\\d*)([,_]?)(?:\\.(\\d+))?([a-zA-Z%]?)");

    private final Call call;
    private int nextIndex;

    /** The values are the call's further arguments and keywords. */
    public BraceFormat(Call call) {
        this.call = call;
    }

    public String apply(String format) {
        return FIELD.matcher(format).replaceAll(field -> Matcher.quoteReplacement(field(field)));
    }

    private String field(MatchResult field) {
        if (field.group().length() == 1) throw new Problem("a single '" + field.group() + "' must be doubled");
        if (field.group(1) == null) return field.group().substring(1);
        Value value = argument(field.group(1));
        for (MatchResult member : MEMBER.matcher(field.group(2)).results().toList()) {
            value = Members.follow(value, Value.of(member.group()), call);
        }
        value = call.plain(value);
        if (field.group(3) != null) {
            value = Value.of(field.group(3).equals("r") ? PythonText.repr(value) : PythonText.str(value));
        }
        return layout(field.group(4) == null ? "" : apply(field.group(4))).apply(value);
    }

    private Value argument(String name) {
        Value value = call.keywords().get(name);
        if (name.matches("\\d{0,9}")) {
            int index = name.isEmpty() ? nextIndex++ : Integer.parseInt(name);
            value = index < call.rest().size() ? call.rest().get(index) : null;
        }
        if (value == null) throw new Problem("no value is given for the field {" + name + "}");
        return value;
    }

    private static FieldFormat layout(String text) {
        Matcher layout = LAYOUT.matcher(text);
        if (!layout.matches()) throw new Problem("'" + text + "' is not a valid format");
        boolean zeros = !layout.group(5).isEmpty();
        return new FieldFormat(
                Objects.requireNonNullElse(layout.group(1), zeros ? "0" : " "),
                Objects.requireNonNullElse(layout.group(2), zeros ? "=" : ""),
                layout.group(3).replace("-", ""),
                !layout.group(4).isEmpty(),
                Integer.parseInt("0" + layout.group(6)),
                layout.group(7),
                layout.group(8) == null ? -1 : Integer.parseInt(layout.group(8)),
                layout.group(9));
    }
}
