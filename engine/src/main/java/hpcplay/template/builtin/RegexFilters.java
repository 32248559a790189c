package hpcplay.template.builtin;

import hpcplay.template.PythonRegex;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Filters that take a regular expression. */
final class RegexFilters {
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(?:g<(\\w+)>|(\\d+))");

    private RegexFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "regex_replace",
                "pattern replacement ignorecase multiline count mandatory_count",
                RegexFilters::replace);
        filters.add("regex_search", "regex * ignorecase multiline", RegexFilters::search);
        filters.add("regex_findall", "regex multiline ignorecase", RegexFilters::findAll);
        filters.add("regex_escape", "re_type", call -> switch (call.text("re_type", "python")) {
            case "python" -> call.str().replaceAll("[()\\[\\]{}?*+\\-|^$\\\\.&~#\\s]", "\\\\$0");
            case "posix_basic" -> call.str().replaceAll("[\\[\\].^$*\\\\]", "\\\\$0");
            default -> throw new Problem("re_type must be python or posix_basic");
        });
    }

    static PythonRegex regex(Call call, String parameter) {
        Budget.spend(Work.VALUE_MADE, 1);
        int flags = (call.flag("ignorecase", false) ? Pattern.CASE_INSENSITIVE : 0)
                | (call.flag("multiline", false) ? Pattern.MULTILINE : 0);
        return PythonRegex.compile(call.text(parameter), flags);
    }

    private static String replace(Call call) {
        String text = call.str();
        PythonRegex regex = regex(call, "pattern");
        int count = call.integer("count", 0);
        int wanted = call.integer("mandatory_count", 0);
        if (wanted != 0) {
            long found = regex.matcher(text)
                    .results()
                    .limit(count == 0 ? Long.MAX_VALUE : count)
                    .count();
            if (found != wanted) throw new Problem("the pattern must match " + wanted + " times, and matches " + found);
        }
        return regex.replaceAll(text, call.text("replacement", ""), count);
    }

    private static Value search(Call call) {
        PythonRegex regex = regex(call, "regex");
        Matcher match = regex.matcher(call.str());
        if (!match.find()) return Value.NONE;
        if (call.rest().isEmpty()) return Value.of(match.group());
        List<Value> groups = new ArrayList<>();
        for (Value argument : call.rest()) {
            Matcher reference = GROUP_REFERENCE.matcher(call.text(argument));
            if (!reference.matches()) throw new Problem("name a group as '\\1' or '\\g<name>'");
            int number = regex.groupNumber(Objects.requireNonNullElse(reference.group(1), reference.group(2)));
            groups.add(Values.from(match.group(number)));
        }
        return new Seq(groups);
    }

    private static List<Value> findAll(Call call) {
        return regex(call, "regex")
                .matcher(call.str())
                .results()
                .limit(Limits.MAX_ITEMS + 1L)
                .map(RegexFilters::groupsOf)
                .toList();
    }

    private static Value groupsOf(MatchResult match) {
        List<Value> groups = IntStream.rangeClosed(Math.min(1, match.groupCount()), match.groupCount())
                .mapToObj(number -> Budget.hold(Value.of(Objects.requireNonNullElse(match.group(number), ""))))
                .toList();
        Budget.spend(Work.VALUE_MADE, groups.size());
        return groups.size() == 1 ? groups.get(0) : new Seq(groups);
    }
}
