package hpcplay.template.runtime;

import hpcplay.source.SourceFiles;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** Finds a folder's entries by a shell pattern. */
public final class Wildcards {
    private Wildcards() {}

    /** The entries that match, sorted. As in a shell, only a pattern that starts with a dot finds hidden ones. */
    public static List<Path> in(Path folder, String pattern) {
        if (!pattern.matches("(?s).*([*?]|\\[.+]).*"))
            return Stream.of(folder.resolve(pattern)).filter(Files::exists).toList();
        if (!Files.isReadable(folder)) return List.of();
        PathMatcher matcher =
                FileSystems.getDefault().getPathMatcher("glob:" + pattern.replaceAll("[{}\\\\]", "\\\\$0"));
        return SourceFiles.list(folder).stream()
                .filter(entry -> {
                    String name = String.valueOf(entry.getFileName());
                    return matcher.matches(Path.of(name)) && (pattern.startsWith(".") || !name.startsWith("."));
                })
                .toList();
    }
}
