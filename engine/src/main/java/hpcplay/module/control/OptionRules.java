package hpcplay.module.control;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a specification says of several options together.
 *
 * @param settings the enclosing option's
 * @param written the names that were given
 * @param found the same with their values, and with the defaults
 */
record OptionRules(Function<String, Optional<Value>> settings, Set<String> written, Map<String, Value> found) {
    List<String> broken() {
        List<String> broken = new ArrayList<>();
        for (Value rule : rules("mutually_exclusive")) {
            if (names(rule).filter(written::contains).count() > 1) broken.add("takes only one of " + listed(rule));
        }
        for (Value rule : rules("required_together")) {
            if (hasAny(rule) && !hasAll(rule)) broken.add("needs all or none of " + listed(rule));
        }
        for (Value rule : rules("required_one_of")) {
            if (!hasAny(rule)) broken.add("needs one of " + listed(rule));
        }
        rules("required_if").forEach(rule -> conditional(OptionType.items(rule)).ifPresent(broken::add));
        settings.apply("required_by")
                .flatMap(OptionType::fields)
                .orElse(Map.of())
                .forEach((name, needed) -> {
                    boolean given = !(found.getOrDefault(name, Value.NONE) instanceof Value.None);
                    if (given && !hasAll(needed)) broken.add("has " + name + ", and so needs " + listed(needed));
                });
        return broken;
    }

    /** The rule is a name, its value, the names then needed, and perhaps whether one of those is enough. */
    private Optional<String> conditional(List<Value> rule) {
        if (rule.size() < 3) throw new HostFailure("an entry of 'required_if' is [NAME, VALUE, [NEEDED, ...]]");
        String name = PythonText.str(rule.get(0));
        if (!rule.get(1).equals(Values.reveal(found.getOrDefault(name, Value.OMIT)))) return Optional.empty();
        boolean one = rule.size() > 3 && rule.get(3).equals(Value.TRUE);
        if (one ? hasAny(rule.get(2)) : hasAll(rule.get(2))) return Optional.empty();
        return Optional.of("needs " + (one ? "one of " : "") + listed(rule.get(2)) + " with this " + name);
    }

    private List<Value> rules(String kind) {
        return settings.apply(kind).map(OptionType::items).orElse(List.of());
    }

    private boolean hasAny(Value names) {
        return names(names).anyMatch(found::containsKey);
    }

    private boolean hasAll(Value names) {
        return names(names).allMatch(found::containsKey);
    }

    private static Stream<String> names(Value names) {
        return OptionType.items(names).stream().map(PythonText::str);
    }

    private static String listed(Value names) {
        return names(names).collect(joining(", "));
    }
}
