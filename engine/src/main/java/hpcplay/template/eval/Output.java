package hpcplay.template.eval;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Types;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects what a body prints. A single value keeps its type; several are joined as text. */
final class Output {
    private final StringBuilder text = new StringBuilder();
    private @Nullable Value only;
    private boolean joined;
    private boolean secret;
    private boolean unknown;

    /** An output whose result is text whatever is printed. */
    static Output ofText() {
        Output output = new Output();
        output.joined = true;
        return output;
    }

    void print(Value value) {
        if (value instanceof None) return;
        if (value instanceof Secret marked && marked.revealed() instanceof None) {
            secret = true;
            return;
        }
        if (value instanceof Undefined undefined && !undefined.equals(Types.NOTHING)) throw new UndefinedUse(undefined);
        if (!joined && only == null) {
            only = value;
            return;
        }
        if (only != null) append(only);
        only = null;
        joined = true;
        append(value);
    }

    /** Adds a value as text; none too is written. */
    void append(Value value) {
        if (value instanceof Omit || Types.NOTHING.equals(value)) return;
        if (!(value instanceof Text)) {
            Value data = Containers.settleForText(value);
            secret |= Values.containsSecret(data);
            unknown |= Values.containsUnknown(data);
            value = Values.reveal(data);
        }
        String more = PythonText.str(value);
        Limits.characters((double) text.length() + more.length());
        Budget.spend(Work.CHARACTER_COPIED, more.length());
        text.append(more);
    }

    Value result() {
        Value result = Objects.requireNonNullElse(only, Value.NONE);
        if (joined) result = unknown ? new Unknown(text.toString()) : Value.of(text.toString());
        return secret ? Values.secret(result) : result;
    }
}
