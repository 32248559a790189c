package hpcplay.template;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** INI text as Python reads it: a deeper indent continues a value, and every section has the entries of [DEFAULT]. */
public final class IniText {
    private static final Pattern HEADING = Pattern.compile("\\[(.+)].*");
    private static final Pattern ENTRY = Pattern.compile("(.*?)\\s*[=:]\\s*(.*)");
    private static final String SHARED = "DEFAULT";

    private final Map<String, Map<String, String>> sections;

    private IniText(Map<String, Map<String, String>> sections) {
        this.sections = sections;
    }

    /** Empty if a line is neither a heading nor an entry. The function is applied to each key. */
    public static Optional<IniText> parse(String text, UnaryOperator<String> fold) {
        Map<String, String> section = new LinkedHashMap<>();
        Map<String, Map<String, String>> sections = new LinkedHashMap<>(Map.of("", section));
        String key = "";
        int keyIndent = Integer.MAX_VALUE;
        for (String line : text.lines().toList()) {
            String content = line.strip();
            if (content.isEmpty() || content.startsWith("#") || content.startsWith(";")) continue;
            int indent = line.indexOf(content);
            Matcher heading = HEADING.matcher(content);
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
                return Optional.empty();
            }
        }
        return Optional.of(new IniText(sections));
    }

    /** The entries before the first heading are the section with the empty name. */
    public Optional<Map<String, String>> section(String name) {
        return Optional.ofNullable(sections.get(name)).map(this::withShared);
    }

    public boolean hasEntriesBeforeAHeading() {
        return !sections.getOrDefault("", Map.of()).isEmpty();
    }

    public Map<String, Map<String, String>> namedSections() {
        Map<String, Map<String, String>> named = new LinkedHashMap<>(sections);
        named.keySet().removeAll(List.of("", SHARED));
        named.replaceAll((name, entries) -> withShared(entries));
        return named;
    }

    private Map<String, String> withShared(Map<String, String> own) {
        Map<String, String> entries = new LinkedHashMap<>(sections.getOrDefault(SHARED, Map.of()));
        entries.putAll(own);
        return entries;
    }
}
