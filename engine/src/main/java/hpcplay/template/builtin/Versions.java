package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code version} test. */
final class Versions {
    private static final Pattern LOOSE_PART = Pattern.compile("\\d+|[a-z]+|[^\\da-z.]+");
    private static final Pattern STRICT = Pattern.compile("(\\d+)\\.(\\d+)(?:\\.(\\d+))?([ab]\\d+)?");
    private static final Pattern SEMANTIC = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)(?:-([\\w.-]+))?(?:\\+[\\w.-]+)?");
    private static final Pattern SEMANTIC_PART = Pattern.compile("[^.]+");

    private Versions() {}

    static void addTo(Library tests) {
        tests.add("version version_compare", "version operator strict version_type", Versions::holds);
    }

    private static boolean holds(Call call) {
        String type = call.text("version_type", call.flag("strict", false) ? "strict" : "loose");
        Value left = key(call.str(), type);
        Value right = key(call.str(call.required("version")), type);
        try {
            return Comparison.orderHolds(call.text("operator", "eq"), Comparison.compare(left, right, call));
        } catch (Problem e) {
            if (Comparison.equal(left, right, call)
                    || !String.valueOf(e.getMessage()).startsWith("cannot compare")) throw e;
            throw new Problem("one version has a number where the other has letters");
        }
    }

    /** A list that sorts as the version does. */
    private static Value key(String version, String type) {
        if (version.isEmpty()) throw new Problem("a version must not be empty");
        return switch (type) {
            case "loose" -> looseKey(version);
            case "strict" -> release(version, STRICT, LOOSE_PART);
            case "semver", "semantic" -> release(version, SEMANTIC, SEMANTIC_PART);
            default -> throw new Problem("version_type must be loose, strict or semver");
        };
    }

    static Value looseKey(String version) {
        return new Seq(parts(version, LOOSE_PART).toList());
    }

    /** A pre-release comes before its release, and in it a number comes before a word. */
    private static Value release(String version, Pattern form, Pattern preReleasePart) {
        Matcher found = form.matcher(version);
        if (!found.matches()) throw new Problem("'" + version + "' is not a valid version of that type");
        List<Value> key = new ArrayList<>();
        for (int group = 1; group <= 3; group++) key.add(part(Objects.requireNonNullElse(found.group(group), "0")));
        key.add(Value.of(found.group(4) == null));
        parts(Objects.requireNonNullElse(found.group(4), ""), preReleasePart)
                .forEach(part -> key.add(Types.pair(Value.of(part instanceof Text), part)));
        return new Seq(key);
    }

    private static Stream<Value> parts(String text, Pattern part) {
        return part.matcher(text).results().map(found -> part(found.group()));
    }

    private static Value part(String text) {
        Limits.bits(text.length());
        return text.matches("\\d+") ? new Int(new BigInteger(text)) : Value.of(text);
    }
}
