package hpcplay.cli;

import static java.util.stream.Collectors.joining;

import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A role that comes with hpcplay, as its files describe it to users. */
record BundledRole(Path folder) {
    /** Read as text, which costs a run far less than parsing every role's defaults would. */
    private static final Pattern VARIABLE = Pattern.compile("(?m)^\\w+(?=:)");

    static List<BundledRole> all() {
        return SourceFiles.list(Bundle.resolve("roles")).stream()
                .map(BundledRole::new)
                .toList();
    }

    String name() {
        return String.valueOf(folder.getFileName());
    }

    /** Its variables with their defaults and comments; empty if it has none. */
    String defaults() {
        Path file = folder.resolve("defaults/main.yml");
        return Files.exists(file) ? SourceFiles.read(file) : "";
    }

    List<String> variables() {
        return VARIABLE.matcher(defaults()).results().map(MatchResult::group).toList();
    }

    String summary() {
        return described().lines().findFirst().orElseThrow().substring("# ".length());
    }

    /** A command in a comment, and typical settings. */
    String example() {
        return described().lines().skip(1).collect(joining("\n"));
    }

    private String described() {
        return SourceFiles.read(folder.resolve("meta/example.yml"));
    }
}
