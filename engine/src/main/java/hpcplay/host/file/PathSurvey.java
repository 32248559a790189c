package hpcplay.host.file;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Many {@link PathQuery}s in one request, which starts three programs however many they are. It answers those that it
 * can answer as they would themselves. The others, such as a path behind a closed directory or a large file's checksum,
 * are missing from its answer.
 */
public record PathSurvey(List<PathQuery> queries) implements Observation<Map<PathQuery, PathState>> {
    /** A command line has room for this many paths of the greatest length, each given with its directory. */
    private static final int MOST_PATHS = 125;

    private static final int LARGEST_SUMMED = 4 << 20;

    // Each path has a letter before it, which tells whether its checksum is wanted. Links get the whole query.
    private static final String SCRIPT = """
            {}
            umask
            printf '\\0'
            stat --printf "%n\\\\0$format\\\\0" -- /proc/self/ {} 2>/dev/null
            printf '\\0'
            set --
            for path in {}; do
              detail=${path%%/*} path=/${path#*/} flags=''
              if [ -L "$path" ]; then
                printf 'link\\0'
                query "$path" "$detail"
                continue
              fi
              [ ! -r "$path" ] || flags=r
              if [ "$detail$flags" = cr ] && [ -f "$path" ]; then flags=rf; set -- "$@" "$path"; fi
              [ ! -w "$path" ] || flags=${flags}w
              [ ! -x "$path" ] || flags=${flags}x
              printf '%s\\0' "$flags"
            done
            [ $# != 0 ] || exit 0
            for size in $(stat -c %s -- "$@"); do
              if [ "$size" -le {} ]; then printf y; set -- "$@" "$1"; else printf n; fi
              shift
            done
            printf '\\0'
            [ $# = 0 ] || sha1sum -- "$@\"""";

    /** Whether a survey can stand in for the query. A file's content is not, as it could not be told from the next. */
    public static boolean covers(PathQuery query) {
        return query.detail() != PathQuery.Detail.CONTENT && query.path().depth() > 0;
    }

    public static List<PathSurvey> of(List<PathQuery> queries) {
        List<PathSurvey> surveys = new ArrayList<>();
        for (int start = 0; start < queries.size(); start += MOST_PATHS)
            surveys.add(new PathSurvey(queries.subList(start, Math.min(start + MOST_PATHS, queries.size()))));
        return surveys;
    }

    @Override
    public Shell script() {
        Set<HostPath> directories = new LinkedHashSet<>();
        Set<String> names = new LinkedHashSet<>();
        for (PathQuery query : queries) {
            names.add(query.path().toString());
            HostPath above = query.path().parent();
            while (directories.add(above)) above = above.parent();
        }
        for (HostPath directory : directories) names.addAll(List.of(directory.toString(), inside(directory)));
        List<String> marked =
                queries.stream().map(query -> query.letter() + query.path()).toList();
        return Shell.script(SCRIPT, PathQuery.FUNCTIONS, names, marked, LARGEST_SUMMED);
    }

    @Override
    public Map<PathQuery, PathState> parse(Reply reply) {
        if (!reply.succeeded()) return Map.of();
        Fields fields = new Fields(reply);
        Statuses statuses = Statuses.read(fields);
        Map<PathQuery, PathState> states = new LinkedHashMap<>();
        Map<PathQuery, Optional<PathState>> toBeSummed = new LinkedHashMap<>();
        for (PathQuery query : queries) {
            String flags = fields.next();
            Optional<PathState> state =
                    flags.equals("link") ? Optional.of(query.read(fields)) : statuses.state(query.path(), flags);
            if (flags.contains("f")) toBeSummed.put(query, state);
            else state.ifPresent(found -> states.put(query, found));
        }
        if (!toBeSummed.isEmpty()) addChecksums(toBeSummed, fields, states);
        return states;
    }

    private static void addChecksums(
            Map<PathQuery, Optional<PathState>> files, Fields fields, Map<PathQuery, PathState> states) {
        String summed = fields.next();
        // A file that has vanished meanwhile would shift the rest.
        if (summed.length() != files.size()) return;
        Iterator<String> lines =
                List.of(LosslessText.decode(fields.rest()).split("\n", -1)).iterator();
        int position = 0;
        for (Map.Entry<PathQuery, Optional<PathState>> file : files.entrySet()) {
            if (summed.charAt(position++) == 'n') continue;
            // A backslash starts the line of a name that sha1sum has escaped.
            String line = lines.next();
            String checksum = Digest.of(line.startsWith("\\") ? line.substring(1) : line);
            file.getValue()
                    .filter(state -> state.is(FileStatus.Kind.FILE))
                    .ifPresent(state -> states.put(file.getKey(), withChecksum(state, checksum)));
        }
    }

    private static PathState withChecksum(PathState file, String checksum) {
        Content content = Content.onHost(file.path(), file.existing().size(), checksum)
                .secretIf(file.existing().mode().ownerOnly());
        return new PathState(
                file.path(), file.status(), Optional.of(content), file.link(), file.access(), file.surroundings());
    }

    /** A name that leads through any link, and only into a directory that may be searched. */
    private static String inside(HostPath directory) {
        return directory + "/.";
    }

    /** What {@code stat} has found, by the name that it was given. */
    private static final class Statuses {
        private final Map<String, FileStatus> found;
        private final Surroundings.Creator creator;
        private final Map<HostPath, Optional<Surroundings>> surroundings = new HashMap<>();

        private Statuses(Map<String, FileStatus> found, Surroundings.Creator creator) {
            this.found = found;
            this.creator = creator;
        }

        static Statuses read(Fields fields) {
            int umask = Integer.parseInt(fields.next().strip(), 8);
            Map<String, FileStatus> found = new HashMap<>();
            for (String name = fields.next(); !name.isEmpty(); name = fields.next())
                found.put(name, FileStatus.parse(fields.next()));
            Attributes account =
                    Optional.ofNullable(found.get("/proc/self/")).orElseThrow().attributes();
            return new Statuses(found, new Surroundings.Creator(account.owner(), account.group(), umask));
        }

        /** Empty also if the shell and {@code stat} disagree, as when the file has changed between their looks. */
        Optional<PathState> state(HostPath path, String flags) {
            Optional<FileStatus> status = Optional.ofNullable(found.get(path.toString()));
            if (status.map(file -> file.kind() == FileStatus.Kind.LINK).orElse(!flags.isEmpty()))
                return Optional.empty();
            return surroundings
                    .computeIfAbsent(path.parent(), this::within)
                    .map(around ->
                            new PathState(path, status, Optional.empty(), Optional.empty(), Access.of(flags), around));
        }

        private Optional<Surroundings> within(HostPath parent) {
            HostPath nearest = parent;
            while (nearest.depth() > 0 && !found.containsKey(nearest.toString())) nearest = nearest.parent();
            FileStatus directory = found.get(inside(nearest));
            if (directory != null)
                return Optional.of(new Surroundings(nearest, Optional.of(directory), isDirect(nearest), creator));
            FileStatus itself = found.get(nearest.toString());
            if (itself == null || itself.kind() != FileStatus.Kind.FILE) return Optional.empty();
            return Optional.of(new Surroundings(nearest, Optional.empty(), false, creator));
        }

        private boolean isDirect(HostPath directory) {
            if (directory.depth() == 0) return true;
            FileStatus status = found.get(directory.toString());
            return status != null
                    && status.kind() == FileStatus.Kind.DIRECTORY
                    && !directory.name().equals("..")
                    && isDirect(directory.parent());
        }
    }
}
