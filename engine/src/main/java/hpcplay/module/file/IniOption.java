package hpcplay.module.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One option of an INI file, and the edits of its lines. Each edit returns the result's message. */
record IniOption(String name, Style style) {
    static final String UNCHANGED = "OK";
    private static final String CHANGED = "option changed";

    /**
     * @param bare whether an option without a value is written without the separator
     * @param loose whether a line is left that differs only in its spaces
     * @param revives whether a line that is commented out may be taken
     */
    record Style(String separator, boolean bare, boolean loose, boolean revives) {}

    record Setting(String value, boolean active) {}

    /** What the line sets the option to, if it is about that option. */
    static Optional<Setting> read(String name, String line) {
        Matcher parts = Pattern.compile(
                        "(?s)[ \\t]*([#;]?)[ \\t]*" + Pattern.quote(name) + "[ \\t]*(?:=|\\z)[ \\t]*(.*)")
                .matcher(line.replace("\r\n", "\n").replaceFirst("\n\\z", ""));
        return parts.matches()
                ? Optional.of(new Setting(parts.group(2), parts.group(1).isEmpty()))
                : Optional.empty();
    }

    /** Without values, the option is to stand alone. */
    String set(IniFile.Section section, List<String> values, boolean exclusive) {
        List<String> lines = section.lines();
        List<String> missing = new ArrayList<>(values.isEmpty() ? List.of("") : values);
        missing.forEach(value -> gather(lines, line(value, section)));
        List<String> before = List.copyOf(lines);
        List<Integer> others = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            Optional<Setting> found =
                    read(name, lines.get(index)).filter(setting -> setting.active() || style.revives());
            if (found.isEmpty()) continue;
            if (missing.remove(found.get().value()))
                rewrite(section, index, found.get().value());
            else others.add(index);
        }
        while ((exclusive || values.isEmpty()) && !missing.isEmpty() && !others.isEmpty())
            rewrite(section, others.remove(0), missing.remove(0));
        if (exclusive && !values.isEmpty()) {
            for (int i = others.size() - 1; i >= 0; i--) lines.remove((int) others.get(i));
        }
        if (missing.isEmpty()) return lines.equals(before) ? UNCHANGED : CHANGED;
        int end = lines.size();
        while (end > 0 && lines.get(end - 1).matches("(?s)\\s*([#;].*)?")) end--;
        lines.addAll(end, missing.stream().map(value -> line(value, section)).toList());
        return "option added";
    }

    String remove(IniFile.Section section, List<String> values, boolean exclusive) {
        values.forEach(value -> gather(section.lines(), line(value, section)));
        boolean removed = section.lines()
                .removeIf(line -> read(name, line)
                        .filter(setting -> setting.active() && (exclusive || values.contains(setting.value())))
                        .isPresent());
        return removed ? CHANGED : UNCHANGED;
    }

    private void rewrite(IniFile.Section section, int index, String value) {
        String old = section.lines().get(index);
        String wanted = line(value, section);
        boolean alike = style.loose() && read(name, old).equals(read(name, wanted));
        if (!alike && !Lines.bare(old).equals(Lines.bare(wanted)))
            section.lines().set(index, wanted);
    }

    private String line(String value, IniFile.Section section) {
        String text = value.isEmpty() && style.bare() ? name : name + style.separator() + value;
        return (text + "\n").replace("\r\n", "\n").replace("\n", section.ending());
    }

    /** Makes one entry of the lines that an earlier run wrote for a value of several lines, so that it is found again. */
    private static void gather(List<String> lines, String entry) {
        List<String> parts = List.of(entry.split("(?<=\n)"));
        int first = Collections.indexOfSubList(lines, parts);
        if (first < 0) return;
        lines.subList(first, first + parts.size()).clear();
        lines.add(first, entry);
    }
}
