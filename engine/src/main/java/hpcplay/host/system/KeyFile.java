package hpcplay.host.system;

import hpcplay.host.Command;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An account's authorized_keys file. Wherever the account could have put a link on the way to it, the file is read and
 * written with that account's rights alone, so a link leads nowhere that the account could not go by itself. That also
 * works on a share that squashes root.
 */
public record KeyFile(User owner, HostPath path) implements Observation<KeyFile.Found> {
    private static final int LARGEST = 1 << 20;

    private static final String REACH = """
            # reach_keys UID GID FILE: makes "act" run a command as the owner, unless only root can alter the way to FILE.
            reach_keys() {
              uid=$1 gid=$2 file=$3 folder=${3%/*} as_owner='' caller=$(id -u)
              [ "$caller" != "$uid" ] || return 0
              [ "$caller" = 0 ] || { echo "another account's keys need 'become: true'" >&2; exit 1; }
              groups=$(id -G -- "$uid" 2>/dev/null | tr ' ' ,) as_owner=yes above=$folder
              [ "$(stat -c %u -- "${folder%/*}/" 2>/dev/null)" != "$uid" ] || return 0
              set -- /
              while [ -n "$above" ]; do set -- "$@" "$above" "$above/"; above=${above%/*}; done
              act true || exit
              open=$(act find "$@" -maxdepth 0 '(' -uid "$uid" -o -writable ! -perm -1000 ! -type l ')' 2>/dev/null)
              [ -n "$open" ] || act test -w "$folder/" || as_owner=''
            }
            act() {
              [ -n "$as_owner" ] || { "$@"; return; }
              (cd / && exec timeout -s KILL 60 setpriv --reuid="$uid" --regid="$gid" --groups="${groups:-$gid}" \\
                env -i PATH="$PATH" LC_ALL=C "$@")
            }""";

    private static final String READ = """
            folder=${1%/*}/
            if [ -L "${1%/*}" ] && [ ! -w "$folder" ]; then echo "${1%/*} is a link to a folder that is closed to $2"; exit 1; fi
            [ -e "$1" ] || exit 0
            [ -f "$1" ] && [ -r "$1" ] || { echo "$1 is not a file that $2 can read"; exit 1; }
            exec head -c "$3" -- "$1\"""";

    // A folder that root made in the home is handed over from inside, where no link can be swapped in any more.
    private static final String EDIT = """
            # edit_keys HOME MANAGE_FOLDER FOLLOW EDIT...: drops each -LINE from the file and adds each +LINE.
            # shellcheck disable=SC2016
            edit_keys() {
              home=$1 manage=$2 follow=$3
              shift 3
              if [ -n "$as_owner" ] && "$manage"; then
                (cd -P "$folder" && [ "$PWD" = "$(realpath -- "$home")/${folder##*/}" ] &&
                  [ "$(stat -c %u .)" = 0 ] && chown "$uid:$gid" .) 2>/dev/null
              fi
              said=$(printf '%s\\n' "$@" | act sh -ec '
                export file="$1"
                folder=${1%/*}/ label=
                [ ! -e /sys/fs/selinux/enforce ] || label=-Z
                if "$3"; then
                  [ -d "$folder" ] || mkdir $label -m 700 -- "$folder"
                  chmod 700 -- "$folder"
                  chown "$2" -- "$folder"
                fi
                mkdir -p -- "$folder"
                if "$4"; then file=$(realpath -m -- "$file"); fi
                if [ -e "$file" ]; then cat -- "$file" >/dev/null; fi
                new=$(mktemp -- "$file.XXXXXX")
                trap "rm -f -- \\"\\$new\\"" EXIT
                awk "$5" >"$new"
                chown "$2" -- "$new"
                mv $label -fT -- "$new" "$file"' sh "$file" "$uid:$gid" "$manage" "$follow" '
                /^-/ { drop[substr($0, 2)] = 1; next }
                { add[++count] = substr($0, 2) }
                END {
                  while ((getline line <ENVIRON["file"]) > 0) if (!(line in drop)) { print line; kept[line] = 1 }
                  for (i = 1; i <= count; i++) if (!(add[i] in kept)) print add[i]
                }' 2>&1) || { echo "cannot write $file: $said" >&2; return 1; }
            }""";

    /** The file's lines, none if it is missing; or else why it cannot be used. */
    public record Found(List<String> lines, Optional<String> obstacle) {}

    /** Whole lines to take out and to put in. All others stay as they are, and never enter a record. */
    public record Edit(List<String> dropped, List<String> added) {
        public boolean isEmpty() {
            return dropped.isEmpty() && added.isEmpty();
        }

        public Edit reversed() {
            return new Edit(added, dropped);
        }

        public Found appliedTo(Found file) {
            Stream<String> kept = file.lines().stream().filter(line -> !dropped.contains(line));
            return new Found(Stream.concat(kept, added.stream()).toList(), Optional.empty());
        }
    }

    /**
     * How an edit is made.
     *
     * @param managesFolder whether the file's folder is made private and given to the owner
     * @param follows whether a link in the file's place is kept and written through, or replaced
     */
    public record Manner(boolean managesFolder, boolean follows) {}

    public static KeyFile inHomeOf(User owner) {
        return new KeyFile(owner, HostPath.of(owner.home()).resolve(".ssh/authorized_keys"));
    }

    @Override
    public Shell script() {
        // An account that a dry run has only predicted has no file yet.
        Shell exists = owner.uid().isPresent() && owner.gid().isPresent()
                ? Shell.of("true")
                : Shell.script("id -- {} >/dev/null 2>&1 || exit 0", owner.name());
        return Shell.script("""
                {}
                {}
                said=$(act sh -c {} sh "$file" {} {} 2>&1; status=$?; echo; echo .; exit "$status")
                status=$?
                printf %s "${said%.}"
                exit "$status\"""", exists, reach(), READ, owner.name(), LARGEST);
    }

    @Override
    public Found parse(Reply reply) {
        if (!reply.succeeded()) return new Found(List.of(), Optional.of(reply.complaint()));
        if (reply.stdoutBytes().length > LARGEST) return new Found(List.of(), Optional.of(path + " has 1 MiB or more"));
        // Not lines(): a carriage return is part of the line that an edit must name.
        return new Found(
                Arrays.stream(reply.stdout().split("\n"))
                        .filter(line -> !line.isEmpty())
                        .toList(),
                Optional.empty());
    }

    public Shell script(Edit edit, Manner manner) {
        Shell call = Shell.of("edit_keys", owner.home())
                .args(List.of(manner.managesFolder(), manner.follows()))
                .args(edit.dropped().stream().map(line -> "-" + line).toList())
                .args(edit.added().stream().map(line -> "+" + line).toList())
                .using(EDIT);
        return Shell.all(List.of(reach(), call));
    }

    /** Tells a command that makes the edit what it shows in a diff and leaves behind. */
    public Command editedBy(Command command, Found before, Edit edit) {
        Command described = command.causing(this, edit.appliedTo(before));
        for (String line : edit.dropped()) described = described.described(path.toString(), "remove " + brief(line));
        for (String line : edit.added()) described = described.described(path.toString(), "add " + brief(line));
        return described;
    }

    private static String brief(String line) {
        return line.strip().replaceFirst("AAAA\\S{20,}(\\S{12})", "...$1").replaceAll("\\p{Cntrl}", "?");
    }

    /** Sets {@code $uid}, {@code $gid}, {@code $file} and {@code $folder}, and defines {@code act COMMAND...}. */
    public Shell reach() {
        return Shell.of("reach_keys")
                .args(List.of(id(owner.uid(), "-u"), id(owner.gid(), "-g"), path))
                .using(REACH);
    }

    private Shell id(Optional<Long> known, String flag) {
        return known.map(id -> Shell.script("{}", id))
                .orElseGet(() -> Shell.script("\"$(id {} -- {})\"", flag, owner.name()));
    }
}
