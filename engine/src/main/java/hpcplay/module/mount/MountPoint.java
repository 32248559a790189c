package hpcplay.module.mount;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.FstabEntry;
import hpcplay.host.system.Mount;
import hpcplay.host.system.MountTable;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** A folder, what is mounted on it, and the commands that change that. None of them waits for a server for ever. */
record MountPoint(HostPath path, MountTable table, Host host) {
    private static final String PATIENTLY = """
            # patiently PROGRAM ARGUMENTS...: gives up on a server that does not answer.
            patiently() {
              timeout -s KILL 90 "$@"
              status=$?
              [ $status != 137 ] || echo "$1 has not ended in 90 seconds; does the server answer?" >&2
              return $status
            }""";

    private static final String IS_MOUNTED = """
            # is_mounted PATH: asks the kernel's list, and not the file system.
            is_mounted() {
              findmnt --nocanonicalize --mountpoint "$1" >/dev/null
            }""";

    // The line comes on standard input, since its options may hold a password.
    private static final String MOUNT_LINE = """
            # with_line: makes standard input an fstab of its own, $table.
            with_line() {
              table=$(mktemp) || exit
              trap 'rm -f -- "$table"' EXIT
              cat >"$table"
            }""";

    // mount would hand the password to its helper as an argument.
    private static final String MOUNT_FROM = """
            # mount_from FSTAB ARGUMENT...: runs mount, with the passwords of SMB and Ceph in private files.
            mount_from() (
              grep -qsE '[[:space:],](pass|password|secret)=' "$1" || { patiently mount --fstab "$@"; exit; }
              private=$(mktemp -d -p /dev/shm) || exit
              trap 'rm -rf -- "$private"' EXIT
              awk -v private="$private" '
                function hide(name, option, prefix, parts, count, i, file) {
                  count = split($4, parts, ",")
                  $4 = ""
                  for (i = 1; i <= count; i++) {
                    if (sub("^(" name ")=", "", parts[i])) {
                      gsub(/\\\\040/, " ", parts[i]); gsub(/\\\\011/, "\\t", parts[i]); gsub(/\\\\134/, "\\\\", parts[i])
                      file = private "/" NR
                      print prefix parts[i] >file
                      parts[i] = option "=" file
                    }
                    $4 = $4 (i > 1 ? "," : "") parts[i]
                  }
                }
                $3 == "cifs" || $3 == "smb3" { hide("pass|password", "credentials", "password=") }
                $3 == "ceph" { hide("secret", "secretfile", "") }
                { print }' <"$1" >"$private/fstab" || exit
              shift
              patiently mount --fstab "$private/fstab" "$@"
            )""";

    // With "nofail", mount reports success for a device that is missing.
    private static final String MOUNT = """
            # mount_on PATH FSTAB: mounts it, and takes away the folders that it made if that fails.
            mount_on() {
              above=$1
              while [ ! -e "$above" ]; do above=$(dirname -- "$above"); done
              [ "$above" = "$1" ] || mkdir -p -- "$1" || return
              if mount_from "$2" --target "$1"; then
                is_mounted "$1" && return
                echo "nothing was mounted on $1; is its source there?" >&2
              fi
              made=$1
              while [ "$made" != "$above" ] && rmdir -- "$made"; do made=$(dirname -- "$made"); done
              return 1
            }""";

    /** Why root must not follow the links on the way to the path, if it must not. */
    private record Planted(HostPath path) implements Observation<Optional<String>> {
        @Override
        public Shell script() {
            return Passage.check(path);
        }

        @Override
        public Optional<String> parse(Reply reply) {
            return reply.failure();
        }
    }

    /** A path that is in the kernel's list is not looked at. */
    static MountPoint of(HostPath written, Host host) {
        MountTable table = host.observe(MountTable.QUERY);
        HostPath real = table.at(written).isPresent() ? written : host.observe(new RealPath(written));
        if (!real.equals(written)) {
            host.observe(new Planted(written)).ifPresent(objection -> {
                throw new HostFailure(objection);
            });
        }
        return new MountPoint(real, table, host);
    }

    Optional<Mount> mounted() {
        return table.at(path);
    }

    /** Whether this entry's source is what is mounted here. */
    boolean shows(FstabEntry entry) {
        Mount mount = mounted().orElseThrow();
        return mount.isFrom(entry.source())
                || host.observe(new SourcePath(entry.source()))
                        .filter(source -> mount.isFrom(source.toString()) || table.binds(mount, source))
                        .isPresent();
    }

    Command mount(FstabEntry entry) {
        Command command = fed(entry, mountOn(Shell.script("\"$table\"")))
                .doneIf(isMounted())
                .undoneBy(umount(), "unmount")
                .described(subject(), "mount " + entry.source())
                .causing(MountTable.QUERY, table.with(predicted(entry.source())));
        PathState folder = host.observe(PathQuery.status(path));
        if (folder.exists()) return command;
        for (MakeDirectory made : MakeDirectory.downTo(path, folder)) command = command.causing(made);
        return command;
    }

    /** Mounts what the file has for this path. */
    Command mountFrom(HostPath fstab) {
        return Command.of(Command.Kind.OPEN_ENDED, mountOn(fstab))
                .doneIf(isMounted())
                .undoneBy(umount(), "unmount")
                .described(subject(), "mount")
                .causing(MountTable.QUERY, table.with(predicted("")));
    }

    /** Gives the mount the entry's options. NFS, for one, changes most of them only when it is mounted anew. */
    Command remount(FstabEntry entry, HostPath formerly) {
        Shell remount = mountWith(Shell.script("\"$table\"")).args(remounting("remount"));
        return fed(entry, Shell.script("{} || {\n{}\n}", remount, anew(formerly)))
                .described(subject(), "remount");
    }

    /** Puts the entry's source in place of what is mounted. */
    Command replace(FstabEntry entry, HostPath formerly) {
        return fed(entry, anew(formerly))
                .described(subject(), "unmount, and mount " + entry.source())
                .causing(
                        MountTable.QUERY, table.without(mounted().orElseThrow()).with(predicted(entry.source())));
    }

    /** Remounts with the file's options, or with further ones. */
    Command refresh(HostPath fstab, Optional<String> options) {
        Shell remount = mountWith(fstab)
                .args(remounting("remount" + options.map(given -> "," + given).orElse("")));
        // Mounting anew would drop the further options, and lose a mount that the file does not have.
        Shell script = options.isPresent()
                ? remount
                : Shell.script(
                        "{} || { findmnt --tab-file {} --mountpoint {} >/dev/null && {} && {}; }",
                        remount,
                        fstab,
                        path,
                        umount(),
                        mountOn(fstab));
        // A rollback repeats this, perhaps after it has taken the mount away.
        Shell ifMounted = Shell.script("! {} || {}", isMounted(), script);
        return Command.of(Command.Kind.BOUNDED, ifMounted).refreshing().described(subject(), "remount");
    }

    /** For a rollback, which has put the file's line back by the time that it comes to the command. */
    Command undoneByMounting(HostPath fstab, Command command) {
        return command.undoneBy(
                Shell.script("! {} || {} || exit\n{}", isMounted(), umount(), mountOn(fstab)), "mount as before");
    }

    Command undoneByRemounting(HostPath fstab, Command command) {
        return command.undoneBy(refresh(fstab, Optional.empty()).script(), "remount as before");
    }

    Command unmount() {
        return Command.of(Command.Kind.OPEN_ENDED, umount())
                .doneIf(Shell.script("! {}", isMounted()))
                .described(subject(), "unmount")
                .causing(MountTable.QUERY, table.without(mounted().orElseThrow()));
    }

    /** Whatever lay hidden under the mount stays, with its folder. */
    Command removeFolder() {
        Shell remove = Shell.of("rmdir", "--ignore-fail-on-non-empty").operands(path);
        return Command.of(Command.Kind.BOUNDED, Shell.script("[ ! -d {} ] || {}", path, remove))
                .doneIf(Shell.script("[ ! -d {} ]", path))
                .described(subject(), "remove the folder, if it is empty");
    }

    /** If the new line cannot be mounted, the old one, which is still in the file, is mounted again. */
    private Shell anew(HostPath formerly) {
        return Shell.script(
                "{} || exit\n{} || { {}; exit 1; }", umount(), mountOn(Shell.script("\"$table\"")), mountOn(formerly));
    }

    private List<String> remounting(String options) {
        return List.of("-o", options, "--target", path.toString());
    }

    private Command fed(FstabEntry entry, Shell script) {
        FstabEntry here = new FstabEntry(entry.source(), path.toString(), entry.type(), entry.options(), "0", "0");
        return Command.of(
                        Command.Kind.OPEN_ENDED,
                        Shell.lines(List.of(Shell.of("with_line").using(MOUNT_LINE), script)))
                .fed(Content.of(here.line()).payload().orElseThrow());
    }

    private Mount predicted(String source) {
        return new Mount(path, source, "", "", HostPath.ROOT, List.of());
    }

    private Shell mountOn(Object fstab) {
        return Shell.of("mount_on").arg(path).arg(fstab).using(PATIENTLY, IS_MOUNTED, MOUNT_FROM, MOUNT);
    }

    private static Shell mountWith(Object fstab) {
        return Shell.of("mount_from").arg(fstab).using(PATIENTLY, MOUNT_FROM);
    }

    private Shell umount() {
        return patiently("umount", "--no-canonicalize").operands(path);
    }

    private Shell isMounted() {
        return Shell.of("is_mounted").arg(path).using(IS_MOUNTED);
    }

    private static Shell patiently(String... command) {
        return Shell.of("patiently", command).using(PATIENTLY);
    }

    private String subject() {
        return "mount " + path;
    }
}
