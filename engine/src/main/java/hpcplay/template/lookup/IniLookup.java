package hpcplay.template.lookup;

import hpcplay.source.SourceFiles;
import hpcplay.template.PythonRegex;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code ini} lookup: a key's value from an INI or Java properties file. */
final class IniLookup {
    private static final String SETTINGS = "section file type re default case_sensitive";
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern ENTRY = Pattern.compile("(.*?)\\s*[=:]\\s*(.*)");
    private static final String SHARED_SECTION = "DEFAULT";

    private IniLookup() {}

    static void addTo(Library lookups) {
        lookups.add(
                "ini",
                SETTINGS,
                call -> call.items().stream()
                        .flatMap(term -> values(new Settings(call, call.text(term), SETTINGS), call).stream())
                        .toList());
    }

    private static List<String> values(Settings settings, Call call) {
        Path file = FileLookups.locate("files", settings.get("file").orElse("ansible.ini"), call);
        UnaryOperator<String> fold = key -> settings.flag("case_sensitive") ? key : key.toLowerCase(Locale.ROOT);
        Map<String, Map<String, String>> sections = parse(SourceFiles.read(file), fold);
        String name = settings.get("type").orElse("ini").equals("properties")
                ? ""
                : settings.get("section").orElse("global");
        Map<String, String> section = sections.get(name);
        if (section == null) throw new Problem(file + " has no section [" + name + "]");
        Map<String, String> entries = new LinkedHashMap<>(sections.getOrDefault(SHARED_SECTION, Map.of()));
        entries.putAll(section);
        if (!settings.flag("re"))
            return List.of(entries.getOrDefault(
                    fold.apply(settings.rest()), settings.get("default").orElse("")));
        PythonRegex keys = PythonRegex.compile(settings.rest(), 0);
        return entries.entrySet().stream()
                .filter(entry -> keys.matcher(entry.getKey()).lookingAt())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Entries before the first heading are in the section with the empty name. A deeper indent continues a value. */
    private static Map<String, Map<String, String>> parse(String text, UnaryOperator<String> fold) {
        Map<String, String> section = new LinkedHashMap<>();
        Map<String, Map<String, String>> sections = new HashMap<>(Map.of("", section));
        String key = "";
        int keyIndent = Integer.MAX_VALUE;
        for (String line : text.lines().toList()) {
            String content = line.strip();
            if (content.isEmpty() || content.startsWith("#") || content.startsWith(";")) continue;
            int indent = line.indexOf(content);
            Matcher heading = SECTION.matcher(content);
            Matcher entry = ENTRY.matcher(content);
            if (indent > keyIndent) {
                section.merge(key, content, (first, next) -> first + "\n" + next);
            } else if (heading.matches()) {
                section = sections.computeIfAbsent(heading.group(1), name -> new LinkedHashMap<>());
                keyIndent = Integer.MAX_VALUE;
            } else if (entry.matches()) {
                key = fold.apply(entry.group(1));
                keyIndent = indent;
                section.put(key, entry.group(2));
            } else {
                throw new Problem("the file has a line that is neither a [section] nor 'key = value'");
            }
        }
        return sections;
    }
}
