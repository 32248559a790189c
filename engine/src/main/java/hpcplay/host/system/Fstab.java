package hpcplay.host.system;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The text of an fstab file. An edit leaves every other line as it is written. */
public record Fstab(String text) {
    public List<FstabEntry> entries() {
        return lines().flatMap(line -> FstabEntry.parse(line).stream()).toList();
    }

    public Optional<FstabEntry> find(String path, Optional<String> source) {
        return entries().stream().filter(entry -> entry.isFor(path, source)).findFirst();
    }

    /** With this as the one line for its mount point. */
    public Fstab with(FstabEntry wanted) {
        StringBuilder edited = new StringBuilder();
        boolean placed = false;
        for (String line : lines().toList()) {
            Optional<FstabEntry> old =
                    FstabEntry.parse(line).filter(entry -> entry.isFor(wanted.path(), Optional.of(wanted.source())));
            if (old.isEmpty()) {
                edited.append(line);
            } else if (!placed) {
                edited.append(old.get().saysTheSameAs(wanted) ? line : wanted.line());
                placed = true;
            }
        }
        if (!placed)
            edited.append(text.isEmpty() || text.endsWith("\n") ? "" : "\n").append(wanted.line());
        return new Fstab(edited.toString());
    }

    public Fstab without(String path, Optional<String> source) {
        return new Fstab(lines().filter(line -> FstabEntry.parse(line)
                        .filter(entry -> entry.isFor(path, source))
                        .isEmpty())
                .collect(joining()));
    }

    /** Each with its line break. */
    private Stream<String> lines() {
        return Stream.of(text.split("(?<=\n)"));
    }
}
