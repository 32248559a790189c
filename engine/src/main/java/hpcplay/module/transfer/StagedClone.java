package hpcplay.module.transfer;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.Scratch;
import hpcplay.transport.Shell;

/**
 * A clone is made in a private directory and moved to its place when it is whole, since a half-made one would pass for
 * a checkout with local changes.
 *
 * @param proof the name in a repository by which a later run knows it
 */
record StagedClone(HostPath dest, String proof) {
    static final Shell FOLDER = Shell.script("\"$clone\"");

    // A directory that is there already may be a mount point, or have an owner of its own, so it is filled.
    private static final String ROUTINES = """
            # begin_clone DESTINATION: sets $clone to the path that git is to make.
            begin_clone() {
              start=$PWD path=$1
              resolve "$path"
              final=$reached
              if [ -e "${final:-/}" ]; then
                enter_directory "$final"
                [ -z "$(ls -A --ignore='.hpcplay.*')" ] || refuse 'it already exists and is not an empty directory'
              else
                mkdir -p -- "${final%/*}/" || exit
                enter_directory "${final%/*}"
              fi
              enter_scratch
              clone=$PWD/clone
              cd -- "$start" || exit
            }
            # end_clone PROOF: puts it in place, unless a host that shares the directory has been faster.
            end_clone() {
              enter_directly "$outside" || return
              if [ -e "$final/$1" ]; then :
              elif [ "$outside" != "$final" ]; then mv -TZ -- "$clone" "./${final##*/}" || [ -e "$final/$1" ]
              else find "$clone" -mindepth 1 -maxdepth 1 ! -name "$1" -exec mv -Zt . -- {} + && mv -Zt . -- "$clone/$1"
              fi
            }""";

    Shell begin() {
        return Scratch.entering(Shell.of("begin_clone").arg(dest)).using(ROUTINES);
    }

    Shell end() {
        return Shell.of("end_clone", proof);
    }

    Shell isThere() {
        return Shell.of("test", "-e").arg(dest.resolve(proof));
    }
}
