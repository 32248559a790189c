package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * The process that has one of a package manager's locks, as a phrase. It names the program alone, since a command line
 * may hold a secret.
 *
 * @param locked files that a holder locks through the kernel
 * @param pidFiles files into which a holder writes its process id
 */
record LockHolder(List<String> locked, List<String> pidFiles) implements Observation<Optional<String>> {
    private static final List<String> RPM_LOCKS = List.of("/var/lib/rpm/.rpm.lock", "/usr/lib/sysimage/rpm/.rpm.lock");

    static final LockHolder APT = new LockHolder(
            List.of(
                    "/var/lib/dpkg/lock-frontend",
                    "/var/lib/dpkg/lock",
                    "/var/lib/apt/lists/lock",
                    "/var/cache/apt/archives/lock"),
            List.of());
    static final LockHolder DNF = new LockHolder(
            RPM_LOCKS,
            List.of(
                    "/var/lib/dnf/rpmdb_lock.pid",
                    "/var/cache/dnf/download_lock.pid",
                    "/var/cache/dnf/metadata_lock.pid"));
    static final LockHolder ZYPPER = new LockHolder(RPM_LOCKS, List.of("/run/zypp.pid"));

    // Not lslocks, which looks at every locked file and so hangs on a dead mount.
    private static final String SCRIPT = """
            found() { read -r program <"/proc/$1/comm" && echo "process $1 ($program), which holds $2" && exit; }
            for file in {}; do
              pid=$(cat "$file") && [ -n "$pid" ] && found "$pid" "$file"
            done 2>/dev/null
            stat -L -c '%i %n' {} 2>/dev/null |
              awk 'NF == 2 { file[$1] = NR " " $2; next } { sub(/.*:/, "", $6) } $6 in file { print file[$6], $5 }' \\
                - /proc/locks | sort |
              while read -r _ file pid; do
                # Another file system may have the same inode number.
                find "/proc/$pid/fd" -lname "*/${file##*/}" | grep -q . && found "$pid" "$file"
              done 2>/dev/null
            exit 0""";

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, pidFiles, locked);
    }

    @Override
    public Optional<String> parse(Reply reply) {
        return Optional.of(reply.stdout().strip()).filter(holder -> reply.succeeded() && !holder.isEmpty());
    }
}
