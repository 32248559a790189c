package hpcplay.template.builtin;

import hpcplay.template.runtime.BraceFormat;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.FieldFormat;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** The methods of Python's {@code str}. */
final class TextMethods {
    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");

    private TextMethods() {}

    static void addTo(Library methods) {
        addChanges(methods);
        addSplitting(methods);
        addQuestions(methods);
    }

    private static void addChanges(Library methods) {
        methods.add("lower casefold", call -> call.text().toLowerCase(Locale.ROOT));
        methods.add("upper", call -> call.text().toUpperCase(Locale.ROOT));
        methods.add("capitalize", call -> Texts.capitalize(call.text()));
        methods.add("title", call -> Texts.capitalizeEach(call.text(), LETTERS));
        methods.add("strip", "chars", call -> strip(call, true, true));
        methods.add("lstrip", "chars", call -> strip(call, true, false));
        methods.add("rstrip", "chars", call -> strip(call, false, true));
        methods.add(
                "removeprefix",
                "prefix",
                call -> call.text().replaceFirst("\\A" + Pattern.quote(call.text("prefix")), ""));
        methods.add(
                "removesuffix",
                "suffix",
                call -> call.text().replaceFirst(Pattern.quote(call.text("suffix")) + "\\z", ""));
        methods.add(
                "replace",
                "old new count",
                call -> Texts.replace(call.text(), call.text("old"), call.text("new"), call.integer("count", -1)));
        methods.add("format", "* **", call -> new BraceFormat(call).apply(call.text()));
        methods.add(
                "ljust",
                "width fillchar",
                call -> FieldFormat.pad(call.text(), width(call), call.text("fillchar", " "), "<"));
        methods.add(
                "rjust",
                "width fillchar",
                call -> FieldFormat.pad(call.text(), width(call), call.text("fillchar", " "), ">"));
        methods.add(
                "center", "width fillchar", call -> Texts.center(call.text(), width(call), call.text("fillchar", " ")));
        methods.add("zfill", "width", TextMethods::zeroFill);
    }

    private static void addSplitting(Library methods) {
        methods.add("split", "sep maxsplit", TextMethods::split);
        methods.add("rsplit", "sep maxsplit", TextMethods::splitFromRight);
        methods.add("splitlines", "keepends", call -> Texts.lines(call.text(), call.flag("keepends", false)));
        methods.add(
                "partition",
                "sep",
                call -> partition(call, call.text().indexOf(call.text("sep")), List.of(call.text(), "", "")));
        methods.add(
                "rpartition",
                "sep",
                call -> partition(call, call.text().lastIndexOf(call.text("sep")), List.of("", "", call.text())));
        methods.add(
                "join",
                "iterable",
                call -> Texts.join(
                        call.items(call.required("iterable")).stream().map(call::text), call.text()));
    }

    private static void addQuestions(Library methods) {
        methods.add(
                "startswith",
                "prefix",
                call -> call.oneOrMany(call.required("prefix")).stream()
                        .map(call::text)
                        .anyMatch(call.text()::startsWith));
        methods.add(
                "endswith",
                "suffix",
                call -> call.oneOrMany(call.required("suffix")).stream()
                        .map(call::text)
                        .anyMatch(call.text()::endsWith));
        methods.add("find", "sub start", TextMethods::find);
        methods.add(
                "rfind", "sub", call -> inCharacters(call.text(), call.text().lastIndexOf(call.text("sub"))));
        methods.add(
                "index",
                "sub start",
                call -> Optional.of(find(call))
                        .filter(index -> index >= 0)
                        .orElseThrow(() -> new Problem("the text is not found")));
        methods.add(
                "count",
                "sub",
                call -> Pattern.compile(call.text("sub"), Pattern.LITERAL)
                        .matcher(call.text())
                        .results()
                        .count());
        methods.add("isdigit isdecimal isnumeric", call -> consistsOf(call, Character::isDigit));
        methods.add("isalpha", call -> consistsOf(call, Character::isLetter));
        methods.add("isalnum", call -> consistsOf(call, Character::isLetterOrDigit));
        methods.add("isspace", call -> consistsOf(call, Character::isWhitespace));
        methods.add("islower", call -> Texts.isLower(call.text()));
        methods.add("isupper", call -> Texts.isUpper(call.text()));
    }

    static List<String> split(Call call) {
        return Texts.split(call.text(), call.option("sep").map(call::text), call.integer("maxsplit", -1));
    }

    private static List<String> splitFromRight(Call call) {
        Optional<String> separator = call.option("sep").map(call::text).map(Texts::reverse);
        List<String> mirrored = Texts.split(Texts.reverse(call.text()), separator, call.integer("maxsplit", -1));
        return ListFilters.reversed(mirrored).stream().map(Texts::reverse).toList();
    }

    private static List<String> partition(Call call, int index, List<String> ifAbsent) {
        if (index < 0) return ifAbsent;
        String separator = call.text("sep");
        return List.of(call.text().substring(0, index), separator, call.text().substring(index + separator.length()));
    }

    private static String strip(Call call, boolean left, boolean right) {
        return Texts.strip(call.text(), call.option("chars").map(call::text), left, right);
    }

    private static int width(Call call) {
        return call.integer(call.required("width"));
    }

    private static String zeroFill(Call call) {
        String text = call.text();
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, sign) + FieldFormat.pad(text.substring(sign), width(call) - sign, "0", ">");
    }

    private static int find(Call call) {
        String text = call.text();
        int length = Texts.length(text);
        int start = call.integer("start", 0);
        if (start > length) return -1;
        int offset = text.offsetByCodePoints(0, start < 0 ? Math.max(0, length + start) : start);
        return inCharacters(text, text.indexOf(call.text("sub"), offset));
    }

    private static int inCharacters(String text, int offset) {
        return offset < 0 ? offset : text.codePointCount(0, offset);
    }

    private static boolean consistsOf(Call call, IntPredicate kind) {
        return !call.text().isEmpty() && call.text().codePoints().allMatch(kind);
    }
}
