package hpcplay.host.file;

import hpcplay.transport.Shell;

/**
 * Temporary names on a host. A process that is killed cannot clean up, so each name tells whose it is, and whoever next
 * needs one in that directory removes those of the dead. Other hosts may share the directory, and judge their own.
 */
public final class Scratch {
    private static final String PREFIX = ".hpcplay.";

    // A process is known by its id and the time of its start. Unless there is something to remove, this costs no fork.
    private static final String NAME = """
            started() {
              { read -r started <"/proc/$1/stat"; } 2>/dev/null || return
              # shellcheck disable=SC2086
              set -- "${started%% *}" ${started##*) }
              started=$1.${21}
              [ "$2" != Z ]
            }
            # name_scratch: sets $scratch to a new name in this directory, and removes what killed processes left there.
            name_scratch() {
              read -r node </proc/sys/kernel/hostname && read -r drawn </proc/sys/kernel/random/uuid || exit
              for scratch in ./.hpcplay.*@"$node"; do
                maker=${scratch#./.hpcplay.}
                started "${maker%%.*}" && case $maker in "$started".*) continue ;; esac
                [ "$maker" = "*@$node" ] || rm -rf -- "$scratch" 2>/dev/null
              done
              started self
              scratch=./.hpcplay.$started.${drawn##*-}@$node
            }""";

    // Whoever may write to the parent could put a directory of their own in its place.
    private static final String ENTER = """
            # enter_scratch: goes into a new, private directory in this one, $outside. It is removed when the shell ends.
            enter_scratch() {
              name_scratch
              outside=${PWD%/}
              trap leave_scratch EXIT
              trap 'exit 1' HUP INT PIPE TERM
              mkdir -m 700 -- "$scratch" || refuse "nothing can be made in ${outside:-/}"
              { enter_directly "$outside/${scratch#./}" &&
                (set -C && [ "$(stat -Lc %u /proc/self/fd/7 7>owner)" = "$(stat -c %u .)" ]); } ||
                refuse 'its temporary directory is not private'
            }
            leave_scratch() {
              enter_directly "$outside" || return
              rm -rf -- "$scratch" 2>/dev/null || { ! is_root && chmod -R u+rwx -- "$scratch" && rm -rf -- "$scratch"; }
            }""";

    private Scratch() {}

    /** The shell text, which may call {@code name_scratch} and the functions of {@link Passage}. */
    public static Shell naming(Shell caller) {
        return Passage.within(caller).using(NAME);
    }

    /** As {@link #naming}, and it may call {@code enter_scratch} too. */
    public static Shell entering(Shell caller) {
        return naming(caller).using(ENTER);
    }

    public static boolean isOne(HostPath path) {
        return path.names().stream().anyMatch(name -> name.startsWith(PREFIX) && name.contains("@"));
    }
}
