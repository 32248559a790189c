package hpcplay.host.facts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What {@link Facts} printed: the lines of many small files, and the output of a few commands. */
final class Survey {
    /** It starts a line, which the names of mounts in /proc cannot. */
    private static final String SECTION_MARK = "(?:^|\n)\036";
    /** The last section, so that it may hold anything. */
    private static final String ENVIRONMENT = "env";

    private final Map<String, String> sections = new TreeMap<>();
    private final Map<String, List<String>> files = new TreeMap<>();

    Survey(String output) {
        String[] halves = output.split(SECTION_MARK + ENVIRONMENT + "\n", 2);
        sections.put(ENVIRONMENT, halves.length == 2 ? halves[1] : "");
        for (String section : halves[0].split(SECTION_MARK, -1)) {
            String[] nameAndText = section.split("\n", 2);
            if (nameAndText.length == 2) sections.putIfAbsent(nameAndText[0], nameAndText[1]);
        }
        // Nor does /proc escape a carriage return in those names.
        Stream.of(section("files").split("\r?\n"))
                .map(line -> line.split(":", 2))
                .forEach(pathAndLine -> {
                    List<String> lines = files.computeIfAbsent(pathAndLine[0], path -> new ArrayList<>());
                    if (pathAndLine.length == 2) lines.add(pathAndLine[1]);
                });
    }

    String section(String name) {
        return sections.getOrDefault(name, "");
    }

    Set<String> sectionNames() {
        return sections.keySet();
    }

    Set<String> paths() {
        return files.keySet();
    }

    List<String> lines(String path) {
        return files.getOrDefault(path, List.of());
    }

    List<String> osRelease() {
        return lines(files.containsKey("/etc/os-release") ? "/etc/os-release" : "/usr/lib/os-release");
    }

    Optional<String> firstLine(String path) {
        return lines(path).stream().findFirst().map(String::strip).filter(line -> !line.isEmpty());
    }

    /** The values of a file's {@code key: value} lines that have this key. */
    List<String> values(String path, String key) {
        return lines(path).stream()
                .filter(line -> line.startsWith(key))
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2 && pair[0].strip().equals(key))
                .map(pair -> pair[1].strip())
                .toList();
    }

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }
}
