package hpcplay.host.file;

import hpcplay.transport.Shell;

/**
 * How a change gets to its path, so that no user's link can lead root elsewhere. The links on the way are judged, the
 * shell enters the directory where they end, and the change names its file from there. So a link that appears later has
 * no effect.
 *
 * <p>A link is <i>planted</i> if it is neither root's nor the login account's, lies below a directory that others can
 * write to, and leads to something that is not its owner's.
 */
public final class Passage {
    /** The file in its directory, once that is entered. */
    public static final Shell ENTRY = Shell.script("\"$entry\"");

    /** The file itself, once it is {@linkplain #hold held}. */
    public static final Shell HELD = Shell.script("\"$held\"");

    // bash resolves a name apart from entering it, so only the kernel can tell where the shell is.
    private static final String ENTER = """
            refuse() { printf 'cannot change %s: %s\\n' "$path" "$1" >&2; exit 1; }
            is_root() { [ "$(id -u)" = 0 ]; }
            enter_directly() { cd -P -- "$1/" && cd -P /proc/self/cwd && [ "${PWD%/}" = "$1" ]; }
            # is_closed PATH: whether only root can write to the directories above it.
            is_closed() {
              while [ -n "$1" ]; do
                set -- "${1%/*}"
                case $(stat -c %u%A -- "$1/") in 0d????-??-?) ;; *) return 1 ;; esac
              done
            }
            # is_planted LINK OWNER END
            is_planted() {
              case $2 in 0 | "${SUDO_UID-}") return 1 ;; esac
              while [ ! -e "${3:-/}" ]; do set -- "$1" "$2" "${3%/*}"; done
              is_root && [ "$(stat -c %u -- "${3:-/}")" != "$2" ] && { [ -n "$anywhere" ] || ! is_closed "$1"; }
            }
            # read_link NAME: prints its owner and its text, which must be those of one and the same link.
            read_link() {
              seen=$(stat -c '%u %f %i %z' -- "./$1") && printf '%s ' "${seen%% *}" && readlink -n -- "./$1" &&
                [ "$(stat -c '%u %f %i %z' -- "./$1")" = "$seen" ] && case ${seen#* } in a*) echo . ;; *) false ;; esac
            }
            follow_links() {
              case $1 in /*) reached='' ;; esac
              set -- "$1/"
              while [ -n "$1" ]; do
                set -- "${1#*/}" "${1%%/*}"
                case $2 in '' | .) continue ;; ..) reached=${reached%/*}; continue ;; esac
                [ -L "$reached/$2" ] || { reached=$reached/$2; continue; }
                [ $((hops += 1)) -le 40 ] || refuse 'the links on the way to it form a loop'
                text=$(enter_directly "$reached" && read_link "$2") || refuse "$reached/$2 changed while it was read"
                set -- "$1" "$reached/$2" "${text%% *}" "${text#* }"
                follow_links "${4%.}"
                ! is_planted "$2" "$3" "$reached" || refuse "the link $2 belongs to $(stat -c %U -- "$2") and leads to \\
            ${reached:-/}, which does not; remove the link, or name its target in the task"
              done
            }
            # resolve PATH [anywhere]: sets $reached to where it leads, and exits at a link that a user has planted.
            resolve() { hops=0 reached='' anywhere=${2-} && follow_links "$1"; }
            enter_directory() {
              enter_directly "$1" 2>/dev/null || { resolve "$1" && enter_directly "$reached"; } ||
                refuse "${1:-/} cannot be entered"
            }
            # enter_parent PATH: goes to its directory, where it is $entry.
            enter_parent() { path=$1 entry=./${1##*/} && enter_directory "${1%/*}"; }""";

    private static final String HOLD = """
            # hold: sets $held to a name for the file or directory $entry that no link can take the place of.
            hold() {
              held=$entry
              [ ! -L "$entry" ] || refuse 'a link has taken its place'
              if [ -f "$entry" ] || [ -d "$entry" ] && { command exec 4<"$entry"; } 2>/dev/null &&
                [ "$(readlink -n /proc/self/fd/4 && echo .)" = "${PWD%/}/${entry#./}." ]; then
                held=/proc/self/fd/4
              elif [ "$entry" != ./.. ] && is_root && ! is_closed "${PWD%/}/"; then
                refuse 'it cannot be opened, or something else has taken its place'
              fi
            }""";

    private Passage() {}

    /** Goes to the path's directory, or exits. */
    public static Shell to(HostPath path) {
        return within(Shell.of("enter_parent").arg(path));
    }

    /** Goes into a directory, or exits. */
    public static Shell into(HostPath directory) {
        return within(Shell.script("path={} && enter_directory \"${path%/}\"", directory));
    }

    /** Exits if a planted link lies on the way, for a program that finds the path by itself. */
    public static Shell check(HostPath path) {
        return within(Shell.script("path={} && resolve \"$path\"", path));
    }

    /** For chmod and for a write in place, which would follow a link. */
    public static Shell hold() {
        return within(Shell.of("hold")).using(HOLD);
    }

    /** The commands, with a complaint that names the whole path. */
    public static Shell orRefuse(Shell commands, String complaint) {
        String template = commands.body().contains("&&") ? "{ {}; } || refuse {}" : "{} || refuse {}";
        return within(Shell.script(template, commands, complaint));
    }

    static Shell within(Shell caller) {
        return caller.using(ENTER);
    }
}
