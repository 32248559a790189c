package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Operators;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** What can follow {@code is}. */
final class Tests {
    private Tests() {}

    static void addTo(Library tests) {
        addKinds(tests);
        addComparisons(tests);
        addTextTests(tests);
        addTaskResults(tests);
        addPathTests(tests);
        UrlFilters.addTests(tests);
    }

    private static void addKinds(Library tests) {
        tests.add("defined", Tests::isDefined);
        tests.add("undefined", call -> !isDefined(call));
        tests.add("none", call -> call.opened() instanceof None);
        tests.add("boolean", call -> call.opened() instanceof Bool);
        tests.add("true", call -> call.opened().equals(Value.TRUE));
        tests.add("false", call -> call.opened().equals(Value.FALSE));
        tests.add("integer", call -> call.opened() instanceof Int);
        tests.add("float", call -> call.opened() instanceof Real);
        tests.add("number", call -> Types.isNumber(call.opened()));
        tests.add("nan isnan", call -> call.opened() instanceof Real real && Double.isNaN(real.value()));
        tests.add("string", call -> call.opened() instanceof Text);
        tests.add("mapping", call -> call.opened() instanceof Dict);
        tests.add(
                "iterable sequence",
                call -> call.opened() instanceof Seq || call.opened() instanceof Dict || call.opened() instanceof Text);
        tests.add("callable", call -> call.opened() instanceof Invocable);
        tests.add("truthy", "convert_bool", Tests::isTruthy);
        tests.add("falsy", "convert_bool", call -> !isTruthy(call));
        tests.add("filter", call -> Builtins.FILTERS.has(call.text()));
        tests.add("test", call -> tests.has(call.text()));
    }

    private static void addComparisons(Library tests) {
        for (String names :
                List.of("== eq equalto", "!= ne", "< lt lessthan", "<= le", "> gt greaterthan", ">= ge", "in")) {
            String operator = names.split(" ", -1)[0];
            tests.add(names, "other", call -> Comparison.holds(operator, call.subject(), call.required("other"), call));
        }
        tests.add("sameas", "other", call -> call.plain(call.subject()).equals(call.plain(call.required("other"))));
        tests.add("contains", "value", call -> Comparison.contains(call.subject(), call.required("value"), call));
        tests.add(
                "subset issubset",
                "b",
                call -> SetFilters.without(call.items(), call.items(call.required("b")), call)
                        .findAny()
                        .isEmpty());
        tests.add(
                "superset issuperset",
                "b",
                call -> SetFilters.without(call.items(call.required("b")), call.items(), call)
                        .findAny()
                        .isEmpty());
        tests.add("any", call -> call.items().stream().anyMatch(call::truth));
        tests.add("all", call -> call.items().stream().allMatch(call::truth));
        tests.add("even", call -> remainder(call, Value.of(2)) == 0);
        tests.add("odd", call -> remainder(call, Value.of(2)) == 1);
        tests.add("divisibleby", "num", call -> remainder(call, call.required("num")) == 0);
    }

    private static void addTextTests(Library tests) {
        tests.add("lower", call -> Texts.isLower(call.str()));
        tests.add("upper", call -> Texts.isUpper(call.str()));
        tests.add("match", "pattern ignorecase multiline", call -> matches(call, "match"));
        tests.add("search", "pattern ignorecase multiline", call -> matches(call, "search"));
        tests.add(
                "regex",
                "pattern ignorecase multiline match_type",
                call -> matches(call, call.text("match_type", "search")));
    }

    private static void addTaskResults(Library tests) {
        // What is not a background job has both started and finished.
        for (String stage : List.of("started", "finished")) {
            tests.add(stage, call -> call.truth(call.entries().getOrDefault(Value.of(stage), Value.TRUE)));
        }
        tests.add("failed failure", call -> reports(call.subject(), "failed", call));
        tests.add("succeeded success successful", call -> !reports(call.subject(), "failed", call));
        tests.add("skipped skip", call -> reports(call.subject(), "skipped", call));
        tests.add("unreachable", call -> reports(call.subject(), "unreachable", call));
        tests.add("reachable", call -> !reports(call.subject(), "unreachable", call));
        tests.add("changed change", Tests::isChanged);
        tests.add("timedout", Tests::isTimedOut);
    }

    private static void addPathTests(Library tests) {
        tests.add("abs is_abs", call -> call.text().startsWith("/"));
        tests.add("exists", call -> onPath(call, Files::exists));
        tests.add("file is_file", call -> onPath(call, Files::isRegularFile));
        tests.add("directory is_dir", call -> onPath(call, Files::isDirectory));
        tests.add("link is_link", call -> onPath(call, Files::isSymbolicLink));
        tests.add("link_exists", call -> onPath(call, path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS)));
        tests.add("mount is_mount", call -> isMountPoint(Path.of(call.text())));
        tests.add("same_file is_same_file", "f2", call -> isSameFile(call.text(), call.text("f2")));
    }

    private static boolean isMountPoint(Path path) {
        try {
            if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) return false;
            Path parent = path.toRealPath().getParent();
            return parent == null
                    || !Files.getAttribute(path, "unix:dev").equals(Files.getAttribute(parent, "unix:dev"));
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isSameFile(String one, String other) {
        try {
            return Files.isSameFile(Path.of(one).toRealPath(), Path.of(other).toRealPath());
        } catch (IOException e) {
            throw new Problem("both '" + one + "' and '" + other + "' must exist");
        }
    }

    private static boolean isTimedOut(Call call) {
        return reports(call.subject(), "timedout", call)
                && reports(call.entries().getOrDefault(Value.of("timedout"), Dict.EMPTY), "period", call);
    }

    /** That a secret is set is no secret. Whether an unknown value will be set is unknown. */
    private static boolean isDefined(Call call) {
        if (call.subject() instanceof Undefined) return false;
        new Inspector().open(call.subject());
        return true;
    }

    private static boolean isTruthy(Call call) {
        Optional<Boolean> spelled =
                call.flag("convert_bool", false) ? Values.asBoolean(call.opened()) : Optional.empty();
        return spelled.orElseGet(() -> call.truth(call.subject()));
    }

    private static double remainder(Call call, Value divisor) {
        if (!Types.isNumber(call.opened())) throw Problem.expected("a number", call.opened());
        return call.real(Operators.arithmetic("%", call.subject(), divisor, call));
    }

    private static boolean matches(Call call, String how) {
        Matcher matcher = RegexFilters.regex(call, "pattern").matcher(call.str());
        return switch (how) {
            case "match" -> matcher.lookingAt();
            case "search" -> matcher.find();
            case "fullmatch" -> matcher.matches();
            default -> throw new Problem("match_type must be match, search or fullmatch");
        };
    }

    private static boolean reports(Value result, String field, Call call) {
        return call.truth(call.entries(result).getOrDefault(Value.of(field), Value.FALSE));
    }

    private static boolean isChanged(Call call) {
        if (call.entries().containsKey(Value.of("changed"))) return reports(call.subject(), "changed", call);
        return call.items(call.entries().getOrDefault(Value.of("results"), Seq.EMPTY)).stream()
                .anyMatch(result -> call.open(result) instanceof Dict && reports(result, "changed", call));
    }

    /** Bundled files count too, since role_path may lie inside the jar. */
    private static boolean onPath(Call call, Predicate<Path> check) {
        String name = call.text();
        if (name.startsWith("/"))
            return call.environment().searchPath().candidates("", name).stream().anyMatch(check);
        return !name.isEmpty() && check.test(Path.of(name));
    }
}
