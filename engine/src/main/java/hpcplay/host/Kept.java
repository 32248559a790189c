package hpcplay.host;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.Scratch;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * A change that, in the same request, leaves in a private store on the host what its rollback will need. If that cannot
 * be done, the change is made all the same.
 *
 * @param item the path in the store, whose parent is the run's folder
 * @param copy whether what is at the path now is copied there
 * @param measure whether to make room first, and to skip a copy that does not fit
 * @param fingerprint whether the new content's checksum is noted there, because it is too secret for the record
 */
public record Kept(FileChange change, HostPath item, boolean copy, boolean measure, boolean fingerprint)
        implements Change {
    public static final String FINGERPRINT_SUFFIX = ".sha1";
    private static final long LARGEST_ITEM_KIB = 64 << 10;
    private static final long STORE_KIB = 256 << 10;

    // Runs are named by their start, so the oldest comes first. One is renamed before it goes, so that no item is left
    // in part.
    private static final Shell MAKE_ROOM = Shell.script("""
            size() { kib=$(du -skx -- "$1") && echo "${kib%%[!0-9]*}"; }
            needed=$(size "$path") && [ "$needed" -le {} ] || exit
            for run in "${item%/*/*}"/* ''; do
              [ $(($(size "${item%/*/*}") + needed)) -gt {} ] || break
              [ -n "$run" ] || exit
              [ "$run" = "${item%/*}" ] || { mv -T -- "$run" "$scratch" && rm -rf -- "$scratch"; }
            done""", LARGEST_ITEM_KIB, STORE_KIB);
    private static final Shell COPY = Shell.script("""
            cp -aT -- "$path" "$scratch" && mv -T -- "$scratch" "$item" || rm -rf -- "$scratch\"""");

    private static final Shell PREPARE = Scratch.naming(Shell.script("cd -- \"${item%/*/*}\" && name_scratch || exit"));

    @Override
    public Shell script() {
        Shell script = Shell.script("(\n{}\n) || exit", change.script());
        if (copy)
            script = Shell.lines(List.of(
                    inStore(Shell.lines(measure ? List.of(PREPARE, MAKE_ROOM, COPY) : List.of(PREPARE, COPY))),
                    script));
        if (!fingerprint) return script;
        return Shell.script(
                "{}\n{}\nexit 0", script, inStore(Shell.script("sha1sum <\"$path\" >\"$item\"{}", FINGERPRINT_SUFFIX)));
    }

    private Shell inStore(Shell work) {
        return Shell.script("""
                (
                path={} item={}
                umask 077
                [ -d "${item%/*}" ] || mkdir -p -- "${item%/*}" || exit
                {}
                ) </dev/null >/dev/null 2>&1""", change.path(), item, work);
    }

    @Override
    public Optional<Payload> stdin() {
        return change.stdin();
    }

    @Override
    public List<Difference> differences(Host host) {
        return change.differences(host);
    }
}
