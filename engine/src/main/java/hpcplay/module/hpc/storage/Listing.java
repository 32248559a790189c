package hpcplay.module.hpc.storage;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * All that lies in some entries of a folder, with checksums, as text that {@link #read} takes.
 *
 * @param mount the arguments of {@code mount} that lead to the folder; none if it is at its path
 * @param skipped a path below the folder that is left out
 */
record Listing(HostPath folder, List<String> mount, List<String> names, String skipped) implements Observation<String> {
    /** The type is find's letter. The content is a file's checksum or a link's target. */
    record Entry(String type, String uid, String content) {
        boolean isDirectory() {
            return type.equals("d");
        }
    }

    private static final String LIST = """
            for name; do
              { [ -e "$name" ] || [ -L "$name" ]; } || continue
              find "$name" -xdev -path "$0" -prune -o ! -type s -printf '%y %U %p\\0%l\\0' || exit 255
              find "$name" -xdev -path "$0" -prune -o -type f -exec sha256sum -z {} + || exit 255
            done""";

    // Nothing else sees a mount in a namespace of its own, and it cannot be left behind.
    private static final String MOUNT_AND_RUN = """
            timeout -s KILL 90 mount -n -r -t "$1" -o "$2" -- "$3" "$4" && cd "$4" || exit
            folder=$4
            shift 4
            "$@"
            status=$?
            cd / && umount -n "$folder"
            exit $status""";

    private static final Pattern RECORD =
            Pattern.compile("([a-zA-Z]) (\\d+) \\./([^\0]*)\0([^\0]*)\0|([0-9a-f]{64})  \\./([^\0]*)\0");

    static Map<String, Entry> read(String text) {
        Map<String, Entry> entries = new TreeMap<>();
        for (Matcher found = RECORD.matcher(text); found.find(); ) {
            if (found.group(1) != null) {
                entries.put(found.group(3), new Entry(found.group(1), found.group(2), found.group(4)));
            } else {
                String checksum = found.group(5);
                entries.computeIfPresent(found.group(6), (path, file) -> new Entry(file.type(), file.uid(), checksum));
            }
        }
        return entries;
    }

    @Override
    public Shell script() {
        Shell list = Shell.of("xargs", "-0", "-r", "sh", "-c", LIST, "./" + skipped);
        if (mount.isEmpty()) return Shell.script("[ -e {} ] || exit 0\ncd {} && {}", folder, folder, list);
        return Shell.of("unshare", "--mount", "sh", "-c", MOUNT_AND_RUN, "sh")
                .args(mount)
                .arg(folder)
                .arg(list);
    }

    @Override
    public Optional<Payload> stdin() {
        return Content.of(names.stream().map(name -> "./" + name + "\0").collect(joining()))
                .payload();
    }

    @Override
    public String parse(Reply reply) {
        if (!reply.succeeded())
            throw new HostFailure("cannot read all of " + folder + " as root: "
                    + reply.stderr().strip());
        if (reply.cut()) {
            throw new HostFailure(
                    "%s has too many files to compare in %s. Rename those that several nodes have, on all but one."
                            .formatted(folder, Words.some(names, 5, ", ")));
        }
        return reply.stdout();
    }
}
