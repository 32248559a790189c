package hpcplay.transport;

import java.security.SecureRandom;
import java.util.HexFormat;

/** The text that one shell is sent. docs/shell-protocol.md explains it. */
final class Protocol {
    /** The mark by which the shell asks for a streamed payload, and then for word that it was whole. */
    static final String NUDGE = "send";

    /** Follows the exit status when the request left a process that could write into later replies. */
    static final String LAST = "last";

    /** Stands in place of the exit status of a request that was not run, because the shell lacks a new group. */
    static final String STALE = "stale";

    private static final SecureRandom RANDOM = new SecureRandom();

    // The shell's own complaints go to /dev/null because bash quotes a killed command, payload and all.
    // The last field of /proc/loadavg is the newest process id.
    // usermod and its kin replace the account files, which an open descriptor shows without a fork.
    private static final String SETUP = """
            exec 3>&2 2>/dev/null
            [ -r "$PWD/." ] || cd || cd /
            for hpcplay_new in /usr/local/sbin /usr/sbin /sbin; do
            case :$PATH: in *:$hpcplay_new:*) ;; *) PATH=$PATH:$hpcplay_new ;; esac
            done
            export PATH
            hpcplay_same() { [ /etc/group -ef /proc/$$/fd/5 ] && [ /etc/passwd -ef /proc/$$/fd/6 ]; }
            hpcplay_watch() { [ -r /etc/group ] && [ -r /etc/passwd ] && exec 5</etc/group 6</etc/passwd; }
            hpcplay_begin() {
            if ! hpcplay_same && hpcplay_watch && hpcplay_same; then
            hpcplay_old=" $(id -G) "
            for hpcplay_new in $(id -G -- "$(id -un)"); do
            case $hpcplay_old in *" $hpcplay_new "*) ;; *) hpcplay_mark {}; exec cat >/dev/null ;; esac
            done
            fi
            read -r hpcplay_old </proc/loadavg
            }
            hpcplay_alone() {
            [ "$1" -le "$2" ] && [ $(($2 - $1)) -le 2000 ] || return
            while [ "$1" -lt "$2" ]; do
            set -- $(($1 + 1)) "$2"
            [ -e /proc/$1 ] || continue
            for hpcplay_new in /proc/$1/fd/1 /proc/$1/fd/2; do
            if [ $hpcplay_new -ef /proc/$$/fd/1 ] || [ $hpcplay_new -ef /proc/$$/fd/3 ]; then return 1; fi
            done
            done
            }
            hpcplay_mark() { echo {} >&3; echo {}"$1"; }
            hpcplay_end() {
            if read -r hpcplay_new </proc/loadavg; then set -- "$1" "${hpcplay_old##* }" "${hpcplay_new##* }"; else set -- "$1" 0 0; fi
            if hpcplay_alone "$2" "$3"; then hpcplay_mark "$1 +$(($3 - $2))"; else hpcplay_mark "$1 "{}; exec cat >/dev/null; fi
            }
            hpcplay_hide() {
            unset hpcplay_old hpcplay_new
            unset -f hpcplay_same hpcplay_watch hpcplay_begin hpcplay_alone hpcplay_mark hpcplay_end hpcplay_hide
            }
            {}
            hpcplay_mark $$
            """;

    // Stopping each process as it is found keeps it from forking out of reach. The shell itself is not stopped,
    // because sudo would then stop too.
    private static final String KILL = """
            read -r self line </proc/self/stat
            doomed=" "{}" " found=yes
            while [ "$found" ]; do
            found=
            for file in /proc/[0-9]*/stat; do
            read -r line <"$file" || continue
            pid=${line%% *}
            set -- ${line##*) }
            case "$doomed" in
            *" $pid "*) ;;
            *" $2 "*) [ "$pid" = "$self" ] || { kill -STOP "$pid"; doomed="$doomed$pid " found=yes; } ;;
            esac
            done
            done
            status=0
            for pid in $doomed; do kill -KILL "$pid" || [ ! -e "/proc/$pid" ] || status=1; done
            exit $status""";

    // The feeder holds the pipe open until we vouch for the payload, so a script never takes part of one for the whole.
    private static final String STREAMED = """
            { hpcplay_begin; { trap '' PIPE; echo {} >&4; head -c {}; echo {} >&4; read -r line || { {}; }; } |
            { {} 4>&-; set -- $?; cat >/dev/null; exit "$1"; }; hpcplay_end $?; } 4>&1
            """;

    private final String token = "~" + randomWord();

    static String randomWord() {
        byte[] bytes = new byte[12];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Starts each mark. It is never part of a command line, so no process listing holds it. */
    String token() {
        return token;
    }

    /**
     * Its reply has the shell's process id in place of an exit status.
     *
     * @param freshGroups whether the shell has just been given its groups; if not, its first request checks them
     */
    Shell setup(boolean freshGroups) {
        return Shell.script(SETUP, STALE, token, token, LAST, Shell.of(freshGroups ? "hpcplay_watch" : ":"));
    }

    /** Its reply shows that the shell is alive, and costs no fork. */
    Shell ping() {
        return Shell.script("hpcplay_mark 0\n");
    }

    Shell request(Shell script) {
        return Shell.script("hpcplay_begin; {} </dev/null; hpcplay_end $?\n", subshell(script));
    }

    Shell request(Shell script, byte[] payload) {
        return Shell.script("hpcplay_begin; {} | {}; hpcplay_end $?\n", Shell.printing(payload), subshell(script));
    }

    Shell streamedRequest(Shell script, long size) {
        String nudge = token + NUDGE;
        return Shell.script(STREAMED, nudge, size, nudge, kill(Shell.script("$$")), subshell(script));
    }

    /** Kills a process and all that descend from it, but for the one that runs this. It fails if one is spared. */
    static Shell kill(Shell processId) {
        return Shell.script(KILL, processId);
    }

    /** The space keeps bash from taking a leading dash for an option of eval. */
    private static Shell subshell(Shell script) {
        return Shell.script("(hpcplay_hide; eval {}) 2>&3 3>&- 5<&- 6<&-", " " + script.text());
    }
}
