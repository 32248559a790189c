package hpcplay.host.file;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The checksums of many files below a directory, and which of them are alike in mode, owner and label. It costs far less
 * than a {@link PathQuery} for each. Its answer may lack any file, and has none that is not a regular one.
 *
 * @param names relative to the directory
 */
public record TreeCensus(HostPath directory, List<String> names)
        implements FileObservation<Map<String, TreeCensus.Entry>> {
    private static final int MOST_NAME_CHARACTERS = 30_000;
    private static final int CHECKSUM_LENGTH = 40;

    // Asking for a label is an error where SELinux is off.
    private static final String SCRIPT = """
            exec 2>/dev/null
            cd -- {} || exit 0
            set -- {}
            format='%p\\0%m:%U:%G'
            [ ! -e /sys/fs/selinux/enforce ] || format=$format:%Z
            find "$@" -maxdepth 0 -type f -printf "$format\\\\0"
            printf '\\0'
            find "$@" -maxdepth 0 -type f -exec sha1sum {} +
            exit 0""";

    /** The likeness is equal for files whose attributes are. */
    public record Entry(String checksum, String likeness) {}

    /** As many as it takes for each to fit on a command line. */
    public static List<TreeCensus> of(HostPath directory, List<String> names) {
        List<TreeCensus> parts = new ArrayList<>();
        for (int start = 0, end = 0; start < names.size(); start = end) {
            int characters = 0;
            while (end < names.size() && characters < MOST_NAME_CHARACTERS)
                characters += names.get(end++).length();
            parts.add(new TreeCensus(directory, names.subList(start, end)));
        }
        return parts;
    }

    @Override
    public boolean remembered() {
        return false;
    }

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, directory, names.stream().map("./"::concat).toList(), "{}");
    }

    @Override
    public Map<String, Entry> parse(Reply reply) {
        Fields fields = new Fields(reply);
        if (!fields.hasNext()) return Map.of();
        Map<String, String> likenesses = new HashMap<>();
        for (String name = fields.next(); !name.isEmpty(); name = fields.next()) likenesses.put(name, fields.next());
        Map<String, Entry> entries = new HashMap<>();
        for (String line : LosslessText.decode(fields.rest()).split("\n", -1)) {
            // A backslash starts the line of a name that sha1sum has escaped.
            if (line.isEmpty() || line.startsWith("\\")) continue;
            String name = line.substring(CHECKSUM_LENGTH + 2);
            String likeness = likenesses.get(name);
            if (likeness != null)
                entries.put(name.substring(2), new Entry(line.substring(0, CHECKSUM_LENGTH), likeness));
        }
        return entries;
    }

    @Override
    public boolean readsContentOf(HostPath path) {
        return path.isWithin(directory) && names.contains(path.relativeTo(directory));
    }

    /** Links could lead from any of the names to what a dry run has changed. */
    @Override
    public Map<String, Entry> predict(PredictedFiles files) {
        return Map.of();
    }
}
