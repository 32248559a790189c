package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.FieldFormat;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Python's operations on text, which filters and methods share. */
public final class Texts {
    private static final Pattern LINE = Pattern.compile("(?s)(?!\\z)(.*?)(?:\\R|\\z)");
    private static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private Texts() {}

    public static List<String> lines(String text, boolean keepEnds) {
        List<String> lines = LINE.matcher(text)
                .results()
                .limit(Limits.MAX_ITEMS + 1L)
                .map(line -> line.group(keepEnds ? 0 : 1))
                .toList();
        Budget.spend(Work.STEP, Limits.items(lines.size()));
        return lines;
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /** Splits at the separator, or without one at runs of white space. A negative limit means none. */
    static List<String> split(String text, Optional<String> separator, int limit) {
        // The caller refuses a list that is too long, so there is no need to cut all of it.
        int parts = (limit < 0 ? Limits.MAX_ITEMS + 1 : Math.min(limit, Limits.MAX_ITEMS + 1)) + 1;
        if (separator.isEmpty()) {
            return Stream.of(SPACE.split(text.stripLeading(), parts))
                    .filter(word -> !word.isEmpty())
                    .toList();
        }
        if (separator.get().isEmpty()) throw new Problem("the separator is empty");
        return List.of(text.split(Pattern.quote(separator.get()), parts));
    }

    /** Strips the given characters, or without any white space. */
    static String strip(String text, Optional<String> characters, boolean left, boolean right) {
        IntPredicate unwanted =
                point -> characters.map(set -> set.indexOf(point) >= 0).orElseGet(() -> Character.isWhitespace(point));
        int start = 0;
        int end = text.length();
        while (left && start < end && unwanted.test(text.codePointAt(start))) start = text.offsetByCodePoints(start, 1);
        while (right && start < end && unwanted.test(text.codePointBefore(end))) end = text.offsetByCodePoints(end, -1);
        return text.substring(start, end);
    }

    static String replace(String text, String old, String replacement, int limit) {
        Matcher match = Pattern.compile(old, Pattern.LITERAL).matcher(text);
        StringBuilder result = new StringBuilder();
        for (int done = 0; done != limit && match.find(); done++) {
            Budget.step();
            Budget.spend(Work.CHARACTER_COPIED, replacement.length());
            match.appendReplacement(result, "");
            Limits.characters(result.append(replacement).length());
        }
        return match.appendTail(result).toString();
    }

    static String capitalize(String text) {
        int first = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return text.substring(0, first).toUpperCase(Locale.ROOT)
                + text.substring(first).toLowerCase(Locale.ROOT);
    }

    static String capitalizeEach(String text, Pattern word) {
        Budget.spend(Work.CHARACTER_PARSED, text.length());
        return word.matcher(text).replaceAll(found -> Matcher.quoteReplacement(capitalize(found.group())));
    }

    /** With an odd width, Python puts the odd space on the left. */
    static String center(String text, int width, String fill) {
        int missing = width - length(text);
        return FieldFormat.pad(missing > 0 && (missing & width & 1) == 1 ? fill + text : text, width, fill, "^");
    }

    static boolean isLower(String text) {
        return text.codePoints().anyMatch(Character::isLowerCase)
                && text.codePoints().noneMatch(Character::isUpperCase);
    }

    static boolean isUpper(String text) {
        return text.codePoints().anyMatch(Character::isUpperCase)
                && text.codePoints().noneMatch(Character::isLowerCase);
    }

    static String join(Stream<String> parts, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        parts.forEachOrdered(part -> Limits.characters(joined.add(part).length()));
        Budget.spend(Work.CHARACTER_COPIED, joined.length());
        return joined.toString();
    }
}
