package hpcplay.module.settings;

import hpcplay.module.file.Lines;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines of a locale and its character set, as /etc/locale.gen has them. Those commented out are only on offer. */
record LocaleList(String text) {
    private static final Pattern ENTRY = Pattern.compile("(#?)\\s*((\\S+)[ \\t]+\\S+)\\s*");
    private static final Pattern CHARACTER_SET = Pattern.compile("(?<=\\.)[^@]+");

    /** The name as glibc keeps it: en_GB.utf8 for en_GB.UTF-8. */
    static String normal(String name) {
        return CHARACTER_SET
                .matcher(name)
                .replaceFirst(set -> set.group().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""));
    }

    static boolean isBuiltIn(String normal) {
        return normal.matches("C|C\\.utf8|POSIX");
    }

    /** The locale's line, with no comment sign. */
    Optional<String> entry(String name) {
        return text.lines()
                .flatMap(line -> parse(line, name).stream())
                .map(parts -> parts.group(2))
                .findFirst();
    }

    LocaleList with(String entry) {
        String name = entry.split("\\s", 2)[0];
        Lines lines = new Lines(text);
        if (lines.find(line -> isChosen(line, name), true).isPresent()) return this;
        lines.find(line -> parse(line, name).isPresent(), true)
                .ifPresentOrElse(index -> lines.set(index, entry), () -> lines.insert(lines.size(), entry + "\n"));
        return new LocaleList(lines.text());
    }

    LocaleList without(String name) {
        Lines lines = new Lines(text);
        for (int index = 0; index < lines.size(); index++) {
            if (isChosen(lines.get(index), name)) lines.set(index, "# " + lines.get(index));
        }
        return new LocaleList(lines.text());
    }

    private static boolean isChosen(String line, String name) {
        return parse(line, name).filter(parts -> parts.group(1).isEmpty()).isPresent();
    }

    private static Optional<Matcher> parse(String line, String name) {
        return Optional.of(ENTRY.matcher(line))
                .filter(parts -> parts.matches() && normal(parts.group(3)).equals(normal(name)));
    }
}
