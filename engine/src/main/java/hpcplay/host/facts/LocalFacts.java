package hpcplay.host.facts;

import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.template.IniText;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A site's own facts: files, or the output of programs, in JSON or INI. One that cannot be read is a message. */
final class LocalFacts {
    private static final Pattern SECTION_NAME = Pattern.compile("local (.*)\\.fact");

    private LocalFacts() {}

    static Map<String, Object> of(Survey survey) {
        Map<String, Object> facts = new TreeMap<>();
        for (String section : survey.sectionNames()) {
            Matcher name = SECTION_NAME.matcher(section);
            if (!name.matches()) continue;
            String status = survey.section("failed " + section).strip();
            facts.put(
                    name.group(1),
                    status.isEmpty() ? read(survey.section(section).replaceFirst("^\\uFEFF", "")) : failure(status));
        }
        return facts;
    }

    private static String failure(String status) {
        return status.equals("124")
                ? "error: this fact's program took over 10 seconds"
                : "error: reading or running this fact failed with status " + status;
    }

    private static Object read(String text) {
        try {
            return Json.parse(text);
        } catch (InputException notJson) {
            return IniText.parse(text, key -> key.toLowerCase(Locale.ROOT))
                    .filter(ini -> !ini.hasEntriesBeforeAHeading())
                    .<Object>map(IniText::namedSections)
                    .orElse("error: this fact is neither JSON nor INI");
        }
    }
}
