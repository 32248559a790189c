package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The text of a file of one-line apt sources. An edit leaves the other lines as they are written. */
record SourcesList(String text) {
    private static final Pattern LINE = Pattern.compile("(?s)\\s*(#?)\\s*(deb(?:-src)?\\s[^#]*)(?:#.*)?");

    /** The source on a line that is not commented out, with single spaces and no comment. */
    static Optional<String> enabled(String line) {
        return source(line, "");
    }

    boolean has(String source) {
        return lines().anyMatch(line -> enabled(line).equals(Optional.of(source)));
    }

    /** Takes the comment sign from each line that has this source. */
    SourcesList enabling(String source) {
        return new SourcesList(lines().map(line ->
                        source(line, "#").equals(Optional.of(source)) ? line.replaceFirst("\\s*#\\s*", "") : line)
                .collect(joining()));
    }

    SourcesList with(String source) {
        return new SourcesList(text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n") + source + "\n");
    }

    SourcesList without(String source) {
        return new SourcesList(lines().filter(line -> !enabled(line).equals(Optional.of(source)))
                .collect(joining()));
    }

    private Stream<String> lines() {
        return Stream.of(text.split("(?<=\n)"));
    }

    private static Optional<String> source(String line, String sign) {
        Matcher parts = LINE.matcher(line);
        return parts.matches() && parts.group(1).equals(sign)
                ? Optional.of(parts.group(2).strip().replaceAll("\\s+", " "))
                : Optional.empty();
    }
}
