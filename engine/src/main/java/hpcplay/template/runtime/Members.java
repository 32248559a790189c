package hpcplay.template.runtime;

import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Attributes, items and slices. What is missing is undefined, not an error. */
public final class Members {
    private Members() {}

    /** {@code target[key]} and {@code target.key}, which are the same here. */
    public static Value get(Value target, Value key) {
        Inspector inspector = new Inspector();
        return inspector.apply("[]", () -> {
            Value wanted = inspector.plain(key);
            Value shown = inspector.mark(wanted);
            Value container = inspector.open(target);
            return find(container, wanted, inspector)
                    .map(Broken::check)
                    .orElseGet(() -> missing(container, shown, inspector.sawSecret()));
        });
    }

    /** Follows a path such as {@code net.0.address}, as filters do for their {@code attribute}. */
    public static Value follow(Value target, Value path, Inspector inspector) {
        if (!(inspector.open(path) instanceof Text text)) return get(target, path);
        for (String part : text.value().split("\\.", -1)) {
            boolean index = !part.isEmpty() && part.chars().allMatch(Character::isDigit);
            target = get(target, inspector.mark(index ? new Int(new BigInteger(part)) : Value.of(part)));
        }
        return target;
    }

    public static Value slice(Value target, Value start, Value stop, Value step) {
        Inspector inspector = new Inspector();
        return inspector.apply("slice", () -> {
            Value whole = inspector.open(target);
            if (whole instanceof Dict) throw Problem.expected("a list or text", whole);
            int[] points =
                    whole instanceof Text ? inspector.text(whole).codePoints().toArray() : new int[0];
            List<Value> items = whole instanceof Text ? List.of() : inspector.items(whole);
            int stride = step instanceof None ? 1 : inspector.integer(step);
            if (stride == 0) throw new Problem("the step must not be zero");
            int lowest = stride > 0 ? 0 : -1;
            int highest = lowest + items.size() + points.length;
            int from = bound(start, stride > 0 ? lowest : highest, lowest, highest, inspector);
            int to = bound(stop, stride > 0 ? highest : lowest, lowest, highest, inspector);
            List<Value> picked = new ArrayList<>();
            StringBuilder characters = new StringBuilder();
            for (long i = from; stride > 0 ? i < to : i > to; i += stride) {
                if (whole instanceof Seq) picked.add(items.get((int) i));
                else characters.appendCodePoint(points[(int) i]);
            }
            return whole instanceof Seq ? new Seq(picked) : Value.of(characters.toString());
        });
    }

    private static int bound(Value written, int fallback, int lowest, int highest, Inspector inspector) {
        if (written instanceof None) return fallback;
        int index = inspector.integer(written);
        return Math.max(lowest, Math.min(highest, index < 0 ? index + highest - lowest : index));
    }

    private static Optional<Value> find(Value container, Value key, Inspector inspector) {
        if (container instanceof Dict dict)
            return Optional.ofNullable(dict.entries().get(key));
        if (container instanceof TemplateObject object) return object.attribute(PythonText.str(key));
        if (container instanceof Seq seq && key instanceof Text name) return Types.field(seq, name.value());
        if (!Types.isWhole(key) || !(container instanceof Seq || container instanceof Text)) return Optional.empty();
        if (container instanceof Text text) return character(text.value(), Types.real(key));
        List<Value> items = inspector.items(container);
        double index = Types.real(key) < 0 ? Types.real(key) + items.size() : Types.real(key);
        return index >= 0 && index < items.size() ? Optional.of(items.get((int) index)) : Optional.empty();
    }

    private static Value missing(Value container, Value key, boolean secret) {
        String reason = "object of type '" + Types.name(container) + "' has no attribute " + PythonText.repr(key);
        if (secret || !(container instanceof Dict dict)) return new Undefined(reason);
        return new Undefined(
                reason,
                () -> Spelling.suggestion(
                        PythonText.str(key),
                        dict.entries().keySet().stream().map(PythonText::str).toList()));
    }

    private static Optional<Value> character(String text, double position) {
        int length = text.codePointCount(0, text.length());
        double index = position < 0 ? position + length : position;
        if (index < 0 || index >= length) return Optional.empty();
        return Optional.of(Value.of(Character.toString(text.codePointAt(text.offsetByCodePoints(0, (int) index)))));
    }
}
