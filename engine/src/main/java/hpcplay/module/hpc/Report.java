package hpcplay.module.hpc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The output of several commands, each after a line {@code == heading}. One that failed has no lines. */
public record Report(Map<String, List<String>> sections) {
    private static final String HEADING = "== ";

    public static Report parse(String output) {
        Map<String, List<String>> sections = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (String line : output.lines().toList()) {
            if (line.startsWith(HEADING)) {
                lines = new ArrayList<>();
                sections.put(line.substring(HEADING.length()), lines);
            } else if (!line.isBlank()) {
                lines.add(line);
            }
        }
        return new Report(sections);
    }

    public List<String> lines(String heading) {
        return sections.getOrDefault(heading, List.of());
    }

    public String text(String heading) {
        return String.join("\n", lines(heading));
    }

    public boolean has(String heading) {
        return !lines(heading).isEmpty();
    }

    /** The first group of every match. {@code ^} and {@code $} match at each line. */
    public List<String> findAll(String heading, String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text(heading))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    public Optional<String> find(String heading, String regex) {
        return findAll(heading, regex).stream().findFirst();
    }
}
