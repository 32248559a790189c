package hpcplay.template.runtime;

import hpcplay.source.InputException;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The one way in which an operation looks into a value, and so the keeper of the marks. Looking into a secret makes the
 * operation's result secret; looking into an unknown or undefined value ends it with such a result. Values that are
 * only moved keep their own marks, and values that are not needed are never evaluated.
 */
public class Inspector {
    private final Budget budget = Budget.current();
    private boolean sawSecret;

    /** Runs an operation that reads its operands through this inspector, and marks its result. */
    public final Value apply(String name, Supplier<Value> operation) {
        try {
            budget.count(Work.STEP, 1);
            Value result = operation.get();
            if (result instanceof Text text) Limits.characters(text.value().length());
            if (result instanceof Seq seq) Limits.items(seq.items().size());
            return mark(Containers.changeable(result));
        } catch (UnknownUse e) {
            return Value.UNKNOWN;
        } catch (UndefinedUse e) {
            return e.asValue();
        } catch (Problem | InputException | IllegalArgumentException | ArithmeticException | DateTimeException e) {
            String reason = sawSecret ? "it failed on a secret value, so the reason is hidden" : e.getMessage();
            throw new Problem(name + ": " + reason);
        }
    }

    /** As {@link #apply}, for an operator: there an undefined operand is an error that {@code default} cannot catch. */
    public final Value operate(String name, Supplier<Value> operation) {
        Value result = apply(name, operation);
        if (result instanceof Undefined undefined) throw new UndefinedUse(undefined);
        return result;
    }

    /** Notes a secret that the operation got from elsewhere than its operands. */
    public final void readSecret() {
        sawSecret = true;
    }

    public final boolean sawSecret() {
        return sawSecret;
    }

    /** Marks the value as secret if a secret has been looked into. */
    public final Value mark(Value value) {
        return !sawSecret || value instanceof Undefined || value instanceof Omit ? value : Values.secret(value);
    }

    /** The value without its own mark. Its items keep theirs. */
    public final Value open(Value value) {
        budget.count(Work.VALUE_READ, 1);
        if (value instanceof Text text)
            budget.count(Work.CHARACTER_COPIED, text.value().length());
        if (value instanceof Secret secret) {
            sawSecret = true;
            return open(secret.revealed());
        }
        if (value instanceof Unknown) throw new UnknownUse();
        if (value instanceof Undefined undefined) {
            if (undefined.equals(Types.NOTHING)) return Value.of("");
            throw new UndefinedUse(undefined);
        }
        return Broken.check(value);
    }

    /** The value as plain data, with no mark at any depth. */
    public final Value plain(Value value) {
        Value opened = open(value);
        if (opened instanceof Text) return opened;
        Value data = Containers.settleForText(opened);
        if (Values.containsUnknown(data)) throw new UnknownUse();
        sawSecret |= Values.containsSecret(data);
        return sawSecret ? Values.reveal(data) : data;
    }

    public final boolean truth(Value value) {
        Value opened = open(value);
        if (opened instanceof Bool flag) return flag.value();
        if (opened instanceof Text text) return !text.value().isEmpty();
        if (opened instanceof Seq seq) return !seq.items().isEmpty();
        if (opened instanceof Dict dict) return !dict.entries().isEmpty();
        return Types.isNumber(opened) ? Types.real(opened) != 0 : !(opened instanceof None);
    }

    /** Any value, written as Python's {@code str} does. */
    public final String str(Value value) {
        Value data = plain(value);
        if (data instanceof Omit) throw new Problem("'omit' cannot be turned into text");
        return read(PythonText.str(data));
    }

    /** A value that must be text. */
    public final String text(Value value) {
        Value opened = open(value);
        if (opened instanceof Text text) return read(text.value());
        throw Problem.expected("text", opened);
    }

    public final int integer(Value value) {
        BigInteger number = Types.whole(open(value));
        if (number.bitLength() >= Integer.SIZE) throw new Problem("the number " + number + " is too large here");
        return number.intValue();
    }

    public final double real(Value value) {
        return Types.real(open(value));
    }

    /** What a loop over the value gives: a list's items, a mapping's keys or a text's characters. */
    public final List<Value> items(Value value) {
        Value opened = open(value);
        if (opened instanceof Seq seq) return seq.items();
        if (opened instanceof Dict dict) {
            List<Value> keys = List.copyOf(dict.entries().keySet());
            budget.count(Work.VALUE_READ, keys.size());
            return keys;
        }
        if (!(opened instanceof Text text)) throw Problem.expected("a list", opened);
        budget.count(Work.VALUE_MADE, text.value().length());
        return text.value()
                .codePoints()
                .<Value>mapToObj(point -> Value.of(Character.toString(point)))
                .toList();
    }

    /** A list's items, or any other value alone. */
    public final List<Value> oneOrMany(Value value) {
        return open(value) instanceof Seq seq ? seq.items() : List.of(value);
    }

    public final Map<Value, Value> entries(Value value) {
        Value opened = open(value);
        if (opened instanceof Dict dict) return dict.entries();
        throw Problem.expected("a mapping", opened);
    }

    /** A value that is to be a mapping's key. */
    public final Value key(Value value) {
        Value opened = open(value);
        if (opened instanceof Dict || (opened instanceof Seq && !Types.isTuple(opened))) {
            throw new Problem("a " + Types.name(opened) + " cannot be a mapping's key");
        }
        return plain(opened);
    }

    private String read(String text) {
        budget.count(Work.CHARACTER_READ, text.length());
        return text;
    }
}
