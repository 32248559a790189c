package hpcplay.host.system;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.HostPath;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line of an fstab file, with its escapes undone. */
public record FstabEntry(String source, String path, String type, String options, String dump, String pass) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2})");
    private static final Pattern SPECIAL = Pattern.compile("[\\\\\\s#&]");

    /** Empty for a comment, a blank line, or one that mount would not understand. */
    static Optional<FstabEntry> parse(String line) {
        List<String> fields = Stream.of(line.strip().split("[ \t]+"))
                .takeWhile(field -> !field.startsWith("#"))
                .map(FstabEntry::unescape)
                .toList();
        if (fields.size() < 3) return Optional.empty();
        return Optional.of(new FstabEntry(
                fields.get(0),
                fields.get(1),
                fields.get(2),
                fields.size() > 3 ? fields.get(3) : "defaults",
                fields.size() > 4 ? fields.get(4) : "0",
                fields.size() > 5 ? fields.get(5) : "0"));
    }

    /** The kernel's tables of mounts have the same escapes. */
    public static String unescape(String field) {
        return ESCAPE.matcher(field)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
    }

    public String line() {
        return Stream.of(source, path, type, options, dump, pass)
                        .map(FstabEntry::escape)
                        .collect(joining(" "))
                + "\n";
    }

    public boolean hasOption(String option) {
        return List.of(options.split(",")).contains(option);
    }

    /** Whether it is the line for that mount point. Swap areas have none, and are told apart by their source. */
    public boolean isFor(String otherPath, Optional<String> otherSource) {
        if (path.startsWith("/") && otherPath.startsWith("/"))
            return HostPath.of(path).equals(HostPath.of(otherPath));
        return path.equals(otherPath) && otherSource.map(source::equals).orElse(true);
    }

    /** Whether the two differ at most in how they spell the mount point. */
    public boolean saysTheSameAs(FstabEntry other) {
        return new FstabEntry(source, other.path, type, options, dump, pass).equals(other);
    }

    private static String escape(String field) {
        // A '#' within a field is plain text to mount, and older FUSE sources need it so: sshfs#host:/path.
        return SPECIAL.matcher(field)
                .replaceAll(special -> special.group().equals("#") && special.start() > 0
                        ? "#"
                        : "\\\\%03o".formatted((int) special.group().charAt(0)));
    }
}
