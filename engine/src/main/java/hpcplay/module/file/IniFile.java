package hpcplay.module.file;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An INI file as sections of lines. Each line keeps its own ending, and a new one gets that of the first. */
final class IniFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** A section must have this option, with one of the values if any are given. */
    record Condition(String option, List<String> values) {
        boolean holdsIn(Section section) {
            return section.lines().stream()
                    .flatMap(line -> IniOption.read(option, line).stream())
                    .anyMatch(found -> values.isEmpty() || values.contains(found.value()));
        }
    }

    /** The lines before the first section have an empty header. They may be edited in place. */
    record Section(String header, List<String> lines, String ending) {}

    private final List<Section> sections = new ArrayList<>();
    private final String start;
    private final String ending;
    private final String original;

    IniFile(String text) {
        start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        // Ansible starts an empty file with an empty line.
        original = text.length() == start.length() ? start + "\n" : text;
        Lines lines = new Lines(original.substring(start.length()));
        ending = lines.get(0).endsWith("\r\n") ? "\r\n" : "\n";
        Section current = open("");
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).endsWith("\n") ? lines.get(i) : lines.get(i) + ending;
            if (line.startsWith("[")) current = open(line);
            else current.lines().add(line);
        }
    }

    Optional<Section> section(String name, List<Condition> conditions) {
        if (name.isEmpty()) return Optional.of(sections.get(0));
        Pattern header = Pattern.compile("\\[\\s*" + Pattern.quote(name.strip()) + "\\s*]");
        return sections.stream()
                .filter(section -> header.matcher(section.header()).lookingAt())
                .filter(section -> conditions.stream().allMatch(condition -> condition.holdsIn(section)))
                .findFirst();
    }

    Section add(String name) {
        return open("[" + name + "]" + ending);
    }

    /** Returns whether there was anything to remove. */
    boolean remove(Section section) {
        if (section.header().isEmpty() && section.lines().stream().allMatch(String::isBlank)) return false;
        return sections.remove(section);
    }

    boolean changed() {
        return !text().equals(original);
    }

    String text() {
        return sections.stream()
                .map(section -> section.header() + String.join("", section.lines()))
                .collect(joining("", start, ""));
    }

    private Section open(String header) {
        Section section = new Section(header, new ArrayList<>(), ending);
        sections.add(section);
        return section;
    }
}
