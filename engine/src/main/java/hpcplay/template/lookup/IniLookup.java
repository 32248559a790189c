package hpcplay.template.lookup;

import hpcplay.template.IniText;
import hpcplay.template.PythonRegex;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The {@code ini} lookup: a key's value from an INI or Java properties file. */
final class IniLookup {
    private static final String SETTINGS = "section file type re default case_sensitive";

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
        IniText ini = IniText.parse(FileLookups.text(file, call), fold)
                .orElseThrow(() -> new Problem("the file has a line that is neither a [section] nor 'key = value'"));
        String name = settings.get("type").orElse("ini").equals("properties")
                ? ""
                : settings.get("section").orElse("global");
        Map<String, String> entries =
                ini.section(name).orElseThrow(() -> new Problem(file + " has no section [" + name + "]"));
        if (!settings.flag("re"))
            return List.of(entries.getOrDefault(
                    fold.apply(settings.rest()), settings.get("default").orElse("")));
        PythonRegex keys = PythonRegex.compile(settings.rest(), 0);
        return entries.entrySet().stream()
                .filter(entry -> keys.matcher(entry.getKey()).lookingAt())
                .map(Map.Entry::getValue)
                .toList();
    }
}
