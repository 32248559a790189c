package hpcplay.module.hpc.storage;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/**
 * A path, looked at in a way that gives up on a dead mount.
 *
 * @param identity equal for two paths, on one kernel, that are the same folder
 * @param untouched whether it is still as {@code mkdir} made it for root
 */
record Folder(Kind kind, String identity, boolean untouched) {
    enum Kind {
        DIRECTORY,
        /** There, but only by way of a link. */
        LINKED,
        ABSENT,
        /** Absent, and so is the folder above it. */
        ORPHAN,
        OTHER,
        DEAD
    }

    record Query(HostPath path) implements Observation<Folder> {
        private static final String LOOK = """
                export LC_ALL=C
                if ! found=$(stat -L -c '%d %i' -- "$1" 2>&1); then
                  case $found in *'No such file'* | *'Not a directory') ;; *) echo DEAD; exit ;; esac
                  if [ "$(realpath -m -- "$1")" != "$1" ]; then echo OTHER
                  elif [ -d "${1%/*}/" ]; then echo ABSENT
                  else echo ORPHAN; fi
                  exit
                fi
                [ -d "$1" ] || { echo OTHER; exit; }
                # A cache can answer the other questions, but this one goes to the server.
                system=$(stat -f -c %i -- "$1") || { echo DEAD; exit; }
                if [ "$(realpath -- "$1")" = "$1" ]; then echo DIRECTORY; else echo LINKED; fi
                echo "$system $found"
                find "$1" -maxdepth 0 -empty -user 0 -perm 755""";

        @Override
        public Shell script() {
            return Shell.script("timeout -s KILL 10 sh -c {} sh {}", LOOK, path);
        }

        @Override
        public Folder parse(Reply reply) {
            List<String> lines = reply.stdout().lines().toList();
            if (lines.isEmpty()) return new Folder(Kind.DEAD, "", false);
            return new Folder(Kind.valueOf(lines.get(0)), lines.size() > 1 ? lines.get(1) : "", lines.size() > 2);
        }
    }

    boolean exists() {
        return !identity.isEmpty();
    }

    boolean isSameAs(Folder other) {
        return exists() && identity.equals(other.identity);
    }
}
