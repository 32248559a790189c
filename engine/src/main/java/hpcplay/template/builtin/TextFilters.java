package hpcplay.template.builtin;

import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.PercentFormat;
import hpcplay.template.runtime.Types;
import hpcplay.value.NodeSet;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import java.util.Locale;
import java.util.regex.Pattern;

/** Filters that change text. */
final class TextFilters {
    private static final Pattern TITLE_WORD = Pattern.compile("[^-\\s({\\[<]+");
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+=:,./-]+");

    private TextFilters() {}

    static void addTo(Library filters) {
        filters.add("lower", call -> call.str().toLowerCase(Locale.ROOT));
        filters.add("upper", call -> call.str().toUpperCase(Locale.ROOT));
        filters.add("capitalize", call -> Texts.capitalize(call.str()));
        filters.add("title", call -> Texts.capitalizeEach(call.str(), TITLE_WORD));
        filters.add(
                "trim",
                "chars",
                call -> Texts.strip(call.str(), call.option("chars").map(call::text), true, true));
        filters.add(
                "replace",
                "old new count",
                call -> Texts.replace(
                        call.str(),
                        call.str(call.required("old")),
                        call.str(call.required("new")),
                        call.integer("count", -1)));
        filters.add("split", "sep maxsplit", TextMethods::split);
        filters.add("wordcount", call -> WORD.matcher(call.str()).results().count());
        filters.add(
                "format",
                "* **",
                call -> PercentFormat.apply(
                        call.str(),
                        call.keywords().isEmpty() ? Types.tuple(call.rest()) : Dict.of(call.keywords()),
                        call));
        filters.add("quote", call -> quote(call.opened() instanceof None ? "" : call.str()));
        filters.add("escape e forceescape", call -> escapeHtml(call.str()));
        filters.from("bluebanquise.infrastructure")
                .add(
                        "nodeset",
                        call -> NodeSet.fold(call.oneOrMany(call.subject()).stream()
                                .map(call::str)
                                .toList()));
    }

    private static String quote(String word) {
        return SHELL_SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\"'\"'") + "'";
    }

    static String escapeHtml(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("'", "&#39;")
                .replace("\"", "&#34;");
    }
}
