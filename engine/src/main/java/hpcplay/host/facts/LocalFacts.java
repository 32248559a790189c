package hpcplay.host.facts;

import hpcplay.source.InputException;
import hpcplay.source.Json;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A site's own facts: files, or the output of programs, in JSON or INI. */
final class LocalFacts {
    private static final Pattern SECTION_NAME = Pattern.compile("local (.*)\\.fact");
    private static final Pattern HEADING = Pattern.compile("\\[(.+)]");

    private LocalFacts() {}

    static Map<String, Object> of(Survey survey) {
        Map<String, Object> facts = new TreeMap<>();
        for (String section : survey.sectionNames()) {
            Matcher name = SECTION_NAME.matcher(section);
            if (name.matches()) facts.put(name.group(1), read(survey.section(section)));
        }
        return facts;
    }

    private static Object read(String text) {
        try {
            return Json.parse(text);
        } catch (InputException notJson) {
            return readIni(text);
        }
    }

    private static Object readIni(String text) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        Map<String, String> current = null;
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) continue;
            Matcher heading = HEADING.matcher(line);
            String[] pair = line.split("\\s*[=:]\\s*", 2);
            if (heading.matches()) {
                current = sections.computeIfAbsent(heading.group(1), name -> new LinkedHashMap<>());
            } else if (current != null && pair.length == 2) {
                current.put(pair[0].toLowerCase(Locale.ROOT), pair[1]);
            } else {
                return "error: this fact is neither JSON nor INI";
            }
        }
        return sections;
    }
}
