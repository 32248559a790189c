package hpcplay.host.file;

import hpcplay.host.system.Getent;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is at a path and, if that is a link, behind it. */
public record PathQuery(HostPath path, Detail detail) implements FileObservation<PathState> {
    // /proc/self belongs to whoever looks at it, which saves running id. "&& echo ." guards a name's last newlines.
    // The second argument of each function is the letter of the detail.
    static final Shell FUNCTIONS = Shell.script("""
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
              [ ! -L "$1" ] && [ -f "$1" ] && [ -r "$1" ] || return 0
              case $2 in
                c) sha1sum <"$1" && printf '\\0' ;;
                t) head -c {} -- "$1" ;;
              esac || exit
            }
            query() {
              look "$1" "$2"
              [ -L "$1" ] || return 0
              readlink -z -- "$1" || exit
              # realpath never ends on some loops of links.
              if [ ! -e "$1" ] && stat -L -- "$1" 2>&1 | grep -q ': Too many levels'; then
                look "$1" "$2"
              else
                end=$(realpath -m -- "$1" && echo .) || exit
                look "${end%??}" "$2"
              fi
            }""", FileStatus.FORMAT, Content.READ_LIMIT + 1);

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
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("{}\nquery {} {}", FUNCTIONS, path, letter());
    }

    String letter() {
        return switch (detail) {
            case STATUS -> "s";
            case CHECKSUM -> "c";
            case CONTENT -> "t";
        };
    }

    /** A directory tells of what is made in it, and a file with several names, or behind a link, has other names. */
    @Override
    public Optional<List<String>> restsOn(Supplier<PathState> answer) {
        PathState state = answer.get();
        boolean plain = state.surroundings().direct()
                && state.status()
                        .map(file -> file.kind() == FileStatus.Kind.FILE && file.linkCount() == 1)
                        .orElse(true);
        if (!plain) return Optional.empty();
        return Optional.of(
                Stream.concat(path.names().stream(), Getent.FILES.stream()).toList());
    }

    @Override
    public Optional<String> absence(PathState answer) {
        return Optional.of(path.toString()).filter(name -> !answer.exists());
    }

    @Override
    public boolean readsContentOf(HostPath file) {
        return detail != Detail.STATUS && file.equals(path);
    }

    @Override
    public PathState predict(PredictedFiles files) {
        return files.state(files.real(this), detail);
    }

    @Override
    public PathState parse(Reply reply) {
        return read(new Fields(reply));
    }

    PathState read(Fields fields) {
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
        Access access = Access.of(flags);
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
