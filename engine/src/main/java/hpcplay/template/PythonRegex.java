package hpcplay.template;

import hpcplay.source.InputException;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Limits;
import hpcplay.value.Origin;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression in Python's syntax. Mistakes in a pattern or a replacement are IllegalArgumentExceptions. */
public final class PythonRegex {
    private static final int CACHE_SIZE = 2000;
    private static final Map<Key, PythonRegex> CACHE = new ConcurrentHashMap<>();
    private static final Pattern REPLACEMENT_ESCAPE =
            Pattern.compile("\\\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-3][0-7]{2})|(\\d\\d?)|(.?))", Pattern.DOTALL);

    private record Key(String pattern, int flags) {}

    private final Pattern pattern;
    private final Map<String, Integer> groupNumbers;

    private PythonRegex(Key key) {
        RegexTranslator translator = new RegexTranslator(key.pattern());
        try {
            int flags = key.flags() | Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS;
            pattern = Pattern.compile(translator.translate(), flags);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + key.pattern() + "' is not a valid regular expression: " + e.getDescription(), e);
        }
        groupNumbers = Collections.unmodifiableMap(translator.groupNumbers());
    }

    /** The flags are those of {@link Pattern}. */
    public static PythonRegex compile(String pattern, int javaFlags) {
        if (CACHE.size() > CACHE_SIZE) CACHE.clear();
        return CACHE.computeIfAbsent(new Key(pattern, javaFlags), PythonRegex::new);
    }

    /** A matcher that throws an InputException if it backtracks too much. */
    public Matcher matcher(CharSequence text) {
        return pattern.matcher(new MatchedText(text)).useTransparentBounds(true);
    }

    /** The names of the groups that have one, in the order of the groups. */
    public List<String> groupNames() {
        return groupNumbers.keySet().stream()
                .sorted(Comparator.comparingInt(this::groupNumber))
                .toList();
    }

    /** The number of a group that is given by number or by name. */
    public int groupNumber(String reference) {
        int number = reference.matches("\\d{1,9}")
                ? Integer.parseInt(reference)
                : groupNumbers.getOrDefault(reference, Integer.MAX_VALUE);
        if (number > matcher("").groupCount()) {
            throw new IllegalArgumentException("the regular expression has no group '" + reference + "'");
        }
        return number;
    }

    /** Fills in a replacement's {@code \1}, {@code \g<name>} and escapes such as {@code \n}. */
    public String expand(MatchResult match, String pythonReplacement) {
        return REPLACEMENT_ESCAPE
                .matcher(pythonReplacement)
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, match)));
    }

    /** Python's {@code re.sub}; a count of 0 replaces every match. */
    public String replaceAll(String text, String pythonReplacement, int countOr0) {
        Matcher match = matcher(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int done = 0; (countOr0 == 0 || done < countOr0) && match.find(); done++) {
            result.append(text, copied, match.start()).append(expand(match, pythonReplacement));
            copied = match.end();
            Budget.spend(Work.VALUE_MADE, 1);
            Budget.spend(Work.CHARACTER_READ, pythonReplacement.length());
            if (result.length() - copied > Limits.MAX_CHARACTERS) {
                throw new InputException(
                        Origin.of("the replacement"), "it would add over " + (Limits.MAX_CHARACTERS >> 20) + " MiB");
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private String group(MatchResult match, String reference) {
        String group = Objects.requireNonNullElse(match.group(groupNumber(reference)), "");
        Budget.spend(Work.CHARACTER_READ, group.length());
        return group;
    }

    private String unescape(MatchResult escape, MatchResult match) {
        if (escape.group(1) != null) return group(match, escape.group(1));
        if (escape.group(2) != null) return Character.toString(Integer.parseInt(escape.group(2), 8));
        if (escape.group(3) != null) return group(match, escape.group(3));
        String letter = escape.group(4);
        int known = letter.isEmpty() ? -1 : "abfnrtv\\".indexOf(letter);
        if (known >= 0) return "\007\b\f\n\r\t\013\\".substring(known, known + 1);
        if (letter.matches("[A-Za-z]?")) {
            throw new IllegalArgumentException(
                    "the replacement has the bad escape '\\" + letter + "'; write '\\\\' for a backslash");
        }
        return escape.group();
    }
}
