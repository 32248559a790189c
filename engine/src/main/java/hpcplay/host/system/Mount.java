package hpcplay.host.system;

import hpcplay.host.file.HostPath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file system that is mounted, as the kernel lists it.
 *
 * @param device its number, as {@code major:minor}
 * @param root the folder of the file system that shows at the mount point, which for a bind mount need not be "/"
 */
public record Mount(HostPath point, String source, String type, String device, HostPath root, List<String> options) {
    private static final int FIRST_OPTIONAL_FIELD = 6;

    /** Reads a line of /proc/self/mountinfo. */
    static Mount parse(String line) {
        List<String> fields =
                Stream.of(line.split(" ", -1)).map(FstabEntry::unescape).toList();
        int dash = FIRST_OPTIONAL_FIELD
                + fields.subList(FIRST_OPTIONAL_FIELD, fields.size()).indexOf("-");
        return new Mount(
                HostPath.of(fields.get(4)),
                fields.get(dash + 2),
                fields.get(dash + 1),
                fields.get(2),
                HostPath.of(fields.get(3)),
                List.of((fields.get(5) + "," + fields.get(dash + 3)).split(",")));
    }

    /** Whether it has this source, a slash at the end aside. */
    public boolean isFrom(String other) {
        return source.replaceFirst("/+$", "").equals(other.replaceFirst("/+$", ""));
    }

    /** The value of an option such as {@code addr=10.0.0.1}. */
    public Optional<String> option(String name) {
        return options.stream()
                .filter(option -> option.startsWith(name + "="))
                .map(option -> option.substring(name.length() + 1))
                .findFirst();
    }
}
