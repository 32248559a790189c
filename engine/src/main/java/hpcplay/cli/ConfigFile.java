package hpcplay.cli;

import hpcplay.source.InputException;
import hpcplay.source.SourceFiles;
import hpcplay.value.Origin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the INI dialect of {@code ansible.cfg}, which is that of Python's configparser. */
final class ConfigFile {
    private static final Pattern SECTION = Pattern.compile("\\[([^]]+)].*");
    private static final Pattern PAIR = Pattern.compile("([^=:]+)[=:](.*)");
    private static final Pattern COMMENT = Pattern.compile("\\s;.*");

    record Entry(String text, Origin origin) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private String section = "";
    private String key = "";
    private int keyIndent;

    private ConfigFile() {}

    /** The entries by {@code section.key}, in the file's order. */
    static Map<String, Entry> read(Path file) {
        ConfigFile reader = new ConfigFile();
        String name = SourceFiles.origin(file).file();
        List<String> lines = SourceFiles.read(file).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int indent = line.length() - line.stripLeading().length();
            if (line.isBlank() || "#;".indexOf(line.charAt(indent)) >= 0) continue;
            reader.line(COMMENT.matcher(line).replaceFirst("").strip(), indent, new Origin(name, i + 1, indent + 1));
        }
        return reader.entries;
    }

    private void line(String line, int indent, Origin origin) {
        Entry open = entries.get(key);
        if (open != null && indent > keyIndent) {
            entries.put(key, new Entry((open.text() + "\n" + line).strip(), open.origin()));
            return;
        }
        Matcher header = SECTION.matcher(line);
        if (header.matches()) {
            section = header.group(1);
            key = "";
            return;
        }
        Matcher pair = PAIR.matcher(line);
        if (!pair.matches()) throw new InputException(origin, "a line is [section] or 'name = value'");
        if (section.isEmpty()) throw new InputException(origin, "a section must come first; add [defaults] above");
        String name = pair.group(1).strip().toLowerCase(Locale.ROOT);
        key = section + "." + name;
        keyIndent = indent;
        Entry earlier = entries.put(key, new Entry(pair.group(2).strip(), origin));
        if (earlier != null) {
            throw new InputException(
                    origin,
                    "'%s' is also set on line %d; keep one"
                            .formatted(name, earlier.origin().line()));
        }
    }
}
