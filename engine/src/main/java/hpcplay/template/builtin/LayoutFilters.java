package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.FieldFormat;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Filters that lay text out in lines. */
final class LayoutFilters {
    private static final Pattern CHUNK = Pattern.compile("\\s+|\\S+");
    private static final Pattern HYPHENATED_CHUNK = Pattern.compile("\\s+|\\S*?\\p{L}{2}-(?=\\p{L}-?\\p{L})|\\S+");

    private record CommentStyle(String beginning, String decoration, String end) {}

    private LayoutFilters() {}

    static void addTo(Library filters) {
        filters.add("center", "width", call -> Texts.center(call.str(), call.integer("width", 80), " "));
        filters.add("indent", "width first blank", LayoutFilters::indent);
        filters.add("truncate", "length killwords end leeway", LayoutFilters::truncate);
        filters.add(
                "wordwrap",
                "width break_long_words wrapstring break_on_hyphens",
                call -> Texts.join(
                        Texts.lines(call.text(), false).stream().flatMap(line -> wrap(line, call).stream()),
                        call.text("wrapstring", "\n")));
        filters.add(
                "comment",
                "style decoration beginning end prefix prefix_count postfix postfix_count newline",
                LayoutFilters::comment);
    }

    private static String indent(Call call) {
        Value width = call.open(call.option("width").orElse(Value.of(4)));
        String margin = width instanceof Text text ? text.value() : FieldFormat.pad("", call.integer(width), " ", "<");
        boolean blank = call.flag("blank", false);
        List<String> lines = Texts.lines(call.text() + "\n", false);
        Stream<String> later = lines.stream().skip(1).map(line -> line.isEmpty() && !blank ? line : margin + line);
        return Texts.join(
                Stream.concat(Stream.of((call.flag("first", false) ? margin : "") + lines.get(0)), later), "\n");
    }

    private static String truncate(Call call) {
        String text = call.text();
        String end = call.text("end", "...");
        int length = call.integer("length", 255);
        if (length < Texts.length(end)) throw new Problem("the length must be at least that of the ending");
        if (Texts.length(text) <= (long) length + Math.max(0, call.integer("leeway", 5))) return text;
        String kept = text.substring(0, text.offsetByCodePoints(0, length - Texts.length(end)));
        boolean cutAtSpace = !call.flag("killwords", false) && kept.contains(" ");
        return (cutAtSpace ? kept.substring(0, kept.lastIndexOf(' ')) : kept) + end;
    }

    private static List<String> wrap(String paragraph, Call call) {
        int width = call.integer("width", 79);
        if (width < 1) throw new Problem("the width must be positive");
        Budget.spend(Work.CHARACTER_PARSED, paragraph.length());
        Pattern chunks = call.flag("break_on_hyphens", true) ? HYPHENATED_CHUNK : CHUNK;
        Deque<String> left = chunks.matcher(paragraph)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<String> lines = new ArrayList<>();
        while (!left.isEmpty()) {
            if (!lines.isEmpty() && left.getFirst().isBlank()) left.removeFirst();
            String line =
                    takeLine(left, width, call.flag("break_long_words", true)).stripTrailing();
            if (!line.isEmpty()) lines.add(line);
        }
        return lines.isEmpty() ? List.of("") : lines;
    }

    private static String takeLine(Deque<String> chunks, int width, boolean breakLongWords) {
        StringBuilder line = new StringBuilder();
        while (!chunks.isEmpty() && line.length() + chunks.getFirst().length() <= width)
            line.append(chunks.removeFirst());
        if (chunks.isEmpty() || chunks.getFirst().length() <= width) return line.toString();
        if (!breakLongWords) return line.isEmpty() ? chunks.removeFirst() : line.toString();
        String word = chunks.removeFirst();
        Budget.spend(Work.CHARACTER_COPIED, word.length());
        int room = width - line.length();
        chunks.addFirst(word.substring(room));
        return line.append(word, 0, room).toString();
    }

    private static String comment(Call call) {
        CommentStyle style = switch (call.text("style", "plain")) {
            case "plain" -> new CommentStyle("", "# ", "");
            case "erlang" -> new CommentStyle("", "% ", "");
            case "c" -> new CommentStyle("", "// ", "");
            case "cblock" -> new CommentStyle("/*", " * ", " */");
            case "xml" -> new CommentStyle("<!--", " - ", "-->");
            default -> throw new Problem("the style must be plain, erlang, c, cblock or xml");
        };
        String newline = call.text("newline", "\n");
        String decoration = call.text("decoration", style.decoration());
        String bare = decoration.stripTrailing();
        String prefix = call.text("prefix", bare);
        List<String> lines = new ArrayList<>();
        String beginning = call.text("beginning", style.beginning());
        if (!beginning.isEmpty()) lines.add(beginning);
        if (!prefix.isEmpty())
            lines.addAll(copies(prefix.equals(newline) ? "" : prefix, call.integer("prefix_count", 1)));
        List<String> body = Texts.split(call.text(), Optional.of(newline), -1);
        for (int i = 0; i < body.size(); i++) {
            Limits.characters((double) i * decoration.length());
            lines.add(body.get(i).isEmpty() && i + 1 < body.size() ? bare : decoration + body.get(i));
        }
        lines.addAll(copies(call.text("postfix", bare), call.integer("postfix_count", 1)));
        String end = call.text("end", style.end());
        if (!end.isEmpty()) lines.add(end);
        return Texts.join(lines.stream(), newline);
    }

    private static List<String> copies(String line, int count) {
        return Collections.nCopies(Limits.items(Math.max(0, count)), line);
    }
}
