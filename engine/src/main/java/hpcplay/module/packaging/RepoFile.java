package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Remove;
import hpcplay.host.SetAttributes;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.PathState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a .repo file. An edit leaves the other sections as they are written. */
record RepoFile(String text) {
    private static final Pattern HEADING = Pattern.compile("(?m)^\\[([^]\\n]+)]\\s*?(?:[#;].*)?$");
    private static final Pattern SETTING = Pattern.compile("(?m)^(\\w[\\w.-]*)[ \\t]*=(.*(?:\\n[ \\t]+[^\\s#;].*)*)");

    static RepoFile at(PathState file) {
        return new RepoFile(file.exists() ? file.readable().text() : "");
    }

    /** Each section's settings. A value that goes on over several lines has them joined by a line break. */
    Map<String, Map<String, String>> sections() {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        for (String part : parts()) {
            heading(part)
                    .ifPresent(name -> SETTING.matcher(part)
                            .results()
                            .forEach(setting -> sections.computeIfAbsent(name, key -> new LinkedHashMap<>())
                                    .put(
                                            setting.group(1),
                                            setting.group(2).strip().replaceAll("\\s*\\n\\s*", "\n"))));
            heading(part).ifPresent(name -> sections.putIfAbsent(name, Map.of()));
        }
        return sections;
    }

    /** @param equals what stands between a name and its value */
    RepoFile with(String name, Map<String, String> settings, String equals) {
        if (settings.equals(sections().get(name))) return this;
        String section = settings.entrySet().stream()
                .map(setting -> setting.getKey() + equals + setting.getValue().replace("\n", "\n\t") + "\n")
                .collect(joining("", "[" + name + "]\n", "\n"));
        if (sections().containsKey(name)) return replacing(name, section);
        return new RepoFile(text.isBlank() ? section : text.stripTrailing() + "\n\n" + section);
    }

    RepoFile without(String name) {
        return replacing(name, "");
    }

    /** The changes that make the file so. It goes with its last section. */
    List<Change> savedAs(PathState file, Attributes attributes) {
        if (equals(at(file))) {
            boolean right = !file.exists() || attributes.equals(file.existing().attributes());
            return right ? List.of() : List.of(new SetAttributes(file.path(), file.existing(), attributes));
        }
        if (sections().isEmpty()) return List.of(new Remove(file.path(), file.existing()));
        List<Change> changes = new ArrayList<>(MakeDirectory.downTo(file.path().parent(), file));
        changes.add(new WriteFile(file, Content.of(text), attributes, Optional.empty()));
        return changes;
    }

    private RepoFile replacing(String name, String section) {
        StringBuilder edited = new StringBuilder();
        String owed = section;
        for (String part : parts()) {
            boolean concerned = heading(part).equals(Optional.of(name));
            edited.append(concerned ? owed : part);
            if (concerned) owed = "";
        }
        return new RepoFile(edited.toString());
    }

    private List<String> parts() {
        return List.of(text.split("(?m)^(?=\\[)", -1));
    }

    private static Optional<String> heading(String part) {
        Matcher heading = HEADING.matcher(part);
        return heading.lookingAt() ? Optional.of(heading.group(1)) : Optional.empty();
    }
}
