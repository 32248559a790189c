package hpcplay.host.file;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** What is at a path and, if that is a link, behind it. */
public record PathQuery(HostPath path, Detail detail) implements FileObservation<PathState> {
    // /proc/self belongs to whoever looks at it, which saves running id. "&& echo ." guards a name's last newlines.
    private static final String SCRIPT = """
            {}
            look() {
              above=${1%/*} physical='' flags=''
              while [ ! -e "${above:-/}" ] && [ ! -L "$above" ]; do above=${above%/*}; done
              cd / || exit
              if [ -d "$above/" ]; then
                cd -P "$above/" 2>/dev/null || {
                  printf "cannot look into %s: permission denied; this may need 'become: true'" "$above" >&2
                  exit 1
                }
                physical=$PWD
              fi
              if [ -e "$1" ] || [ -L "$1" ]; then flags=e; fi
              [ ! -r "$1" ] || flags=${flags}r
              [ ! -w "$1" ] || flags=${flags}w
              [ ! -x "$1" ] || flags=${flags}x
              umask
              printf '\\0%s\\0%s\\0%s\\0%s\\0' "$1" "$above" "$physical" "$flags"
              stat --printf "$format\\\\0" -- /proc/self/ . ${flags:+"$1"}
              if [ ! -L "$1" ] && [ -f "$1" ] && [ -r "$1" ]; then {} || exit; fi
            }
            path={}
            look "$path"
            if [ -L "$path" ]; then
              readlink -z -- "$path" || exit
              # realpath never ends on some loops of links.
              if [ ! -e "$path" ] && stat -L -- "$path" 2>&1 | grep -q ': Too many levels'; then
                look "$path"
              else
                end=$(realpath -m -- "$path" && echo .) || exit
                look "${end%??}"
              fi
            fi""";

    /** How much is learned of a regular file's content. */
    public enum Detail {
        STATUS,
        CHECKSUM,
        CONTENT
    }

    public static PathQuery status(HostPath path) {
        return new PathQuery(path, Detail.STATUS);
    }

    public static PathQuery checksum(HostPath path) {
        return new PathQuery(path, Detail.CHECKSUM);
    }

    public static PathQuery content(HostPath path) {
        return new PathQuery(path, Detail.CONTENT);
    }

    @Override
    public Shell script() {
        Shell read = switch (detail) {
            case STATUS -> Shell.of("true");
            case CHECKSUM -> Shell.script("sha1sum <\"$1\" && printf '\\0'");
            case CONTENT -> Shell.script("head -c {} -- \"$1\"", Content.READ_LIMIT + 1);
        };
        return Shell.script(SCRIPT, FileStatus.FORMAT, read, path);
    }

    @Override
    public Optional<String> absence(PathState answer) {
        return Optional.of(path.toString()).filter(name -> !answer.exists());
    }

    @Override
    public PathState predict(PredictedFiles files) {
        return files.state(files.real(this), detail);
    }

    @Override
    public PathState parse(Reply reply) {
        Fields fields = new Fields(reply);
        PathState state = look(fields);
        if (!state.is(FileStatus.Kind.LINK)) return state;
        Optional<PathState.Link> link = Optional.of(new PathState.Link(fields.next(), look(fields)));
        return new PathState(state.path(), state.status(), state.content(), link, state.access(), state.surroundings());
    }

    private PathState look(Fields fields) {
        int umask = Integer.parseInt(fields.next().strip(), 8);
        HostPath seen = HostPath.of(fields.next());
        HostPath nearest = HostPath.of(fields.next());
        String physical = fields.next();
        String flags = fields.next();
        Attributes account = FileStatus.parse(fields.next()).attributes();
        Surroundings surroundings = new Surroundings(
                nearest,
                Optional.of(FileStatus.parse(fields.next())).filter(directory -> !physical.isEmpty()),
                physical.equals(nearest.toString()),
                new Surroundings.Creator(account.owner(), account.group(), umask));
        if (flags.isEmpty()) return PathState.absent(seen, surroundings);
        FileStatus status = FileStatus.parse(fields.next());
        Access access = new Access(flags.contains("r"), flags.contains("w"), flags.contains("x"));
        Optional<Content> content = status.kind() == FileStatus.Kind.FILE && access.read()
                ? content(seen, status, fields)
                        .map(found -> found.secretIf(status.mode().ownerOnly()))
                : Optional.empty();
        return new PathState(seen, Optional.of(status), content, Optional.empty(), access, surroundings);
    }

    private Optional<Content> content(HostPath file, FileStatus status, Fields fields) {
        return switch (detail) {
            case STATUS -> Optional.empty();
            case CHECKSUM -> Optional.of(Content.onHost(file, status.size(), Digest.of(fields.next())));
            case CONTENT -> {
                byte[] bytes = fields.rest();
                if (bytes.length > Content.READ_LIMIT) throw Content.tooLarge(file);
                yield Optional.of(Content.of(bytes));
            }
        };
    }
}
