package hpcplay.template.lookup;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code csvfile} lookup: a column of the first row that has a key. */
final class CsvLookup {
    private static final String SETTINGS = "file delimiter col keycol default encoding";

    private CsvLookup() {}

    static void addTo(Library lookups) {
        lookups.add(
                "csvfile",
                SETTINGS,
                call -> call.items().stream()
                        .flatMap(term -> find(new Settings(call, call.text(term), SETTINGS), call).stream())
                        .toList());
    }

    private static Optional<String> find(Settings settings, Call call) {
        if (settings.rest().isEmpty()) throw new Problem("name the key to look for");
        String delimiter = settings.get("delimiter").orElse("TAB").replaceFirst("^(TAB|\\\\t)$", "\t");
        if (delimiter.length() != 1) throw new Problem("the delimiter must be one character, or TAB");
        Path file = FileLookups.locate("files", settings.get("file").orElse("ansible.csv"), call);
        String text = new String(
                FileLookups.bytes(file), charset(settings.get("encoding").orElse("utf-8")));
        for (List<String> row : rows(text.replaceFirst("^\\uFEFF", ""), delimiter.charAt(0))) {
            if (column(row, settings.number("keycol", 0), file).equals(settings.rest()))
                return Optional.of(column(row, settings.number("col", 1), file));
        }
        return settings.get("default");
    }

    private static Charset charset(String name) {
        String javaName = name.replaceFirst("(?i)-sig$", "").replaceFirst("(?i)^latin-", "latin");
        if (!Charset.isSupported(javaName)) throw new Problem("unknown encoding '" + name + "'");
        return Charset.forName(javaName);
    }

    private static String column(List<String> row, int number, Path file) {
        int index = number < 0 ? number + row.size() : number;
        if (index >= 0 && index < row.size()) return row.get(index);
        throw new Problem("a row of " + file + " has no column " + number + "; they count from 0");
    }

    /** A field that starts with a quote may hold delimiters, line ends and doubled quotes. Blank lines are no rows. */
    private static List<List<String>> rows(String source, char delimiter) {
        String text = source.replace("\r\n", "\n").replace('\r', '\n') + "\n";
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean quoted = false;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (quoted && next == '"' && text.charAt(at) == '"') {
                field.append(text.charAt(at++));
            } else if (next == '"' && (quoted || field.isEmpty())) {
                quoted = !quoted;
            } else if (quoted || (next != delimiter && next != '\n')) {
                field.append(next);
            } else {
                row.add(field.toString());
                field.setLength(0);
                if (next == delimiter) continue;
                if (!row.equals(List.of(""))) rows.add(row);
                row = new ArrayList<>();
            }
        }
        if (quoted) throw new Problem("the file has a quote that is never closed");
        return rows;
    }
}
