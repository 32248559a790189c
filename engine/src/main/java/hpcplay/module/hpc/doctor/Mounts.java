package hpcplay.module.hpc.doctor;

import hpcplay.host.Host;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A host's file systems: whether they are there, answer and have room. */
final class Mounts {
    record Mount(String source, String path, String type, String options) {
        boolean isOnNetwork() {
            return type.matches("nfs4?|lustre|gpfs|beegfs|ceph|cifs|smb3|panfs|wekafs|fuse\\.(ceph|glusterfs|sshfs).*");
        }

        private boolean holdsData() {
            return isOnNetwork()
                    || path.equals("/")
                    || (type.matches("ext[234]|xfs|btrfs|zfs|f2fs|vfat|tmpfs|fuse.*")
                            && !type.equals("fusectl")
                            && !path.matches("/(proc|sys|dev|run/(user|credentials|host))(/.*)?"));
        }

        private boolean has(String option) {
            return List.of(options.split(",", -1)).contains(option);
        }
    }

    private static final int FULL_PERCENT = 95;
    private static final long ENOUGH_BYTES = 1L << 30;

    private static final String TABLES = """
            echo '== mounted'; cat /proc/mounts
            echo '== fstab'; cat /etc/fstab
            echo; echo '== watched'
            [ ! -e /etc/slurm/health-check.conf ] || { . /etc/slurm/health-check.conf; echo "$mounts"; }""";

    /** All at once. The first question prints nothing, since a process that is stuck would hold the output open. */
    private static final String CONDITIONS = """
            echo '== conditions'
            for path in {}; do
              { briefly stat --file-system -- "$path" >/dev/null 2>&1
                case $? in
                  0) if mountpoint -q -- "$path"; then state=$(stat -f -c '%S,%b,%f,%a,%c,%d' -- "$path"); else state=missing; fi ;;
                  1) state=unreadable ;;
                  *) state=hung ;;
                esac
                printf '%s %s\\n' "$state" "$path"; } &
            done; wait""";

    private final Map<String, Mount> mounted = new LinkedHashMap<>();
    private final Set<String> expected = new LinkedHashSet<>();
    private final Map<String, String> conditions = new TreeMap<>();

    Mounts(Host host, List<String> required) {
        Report tables = host.observe(new Probe(Shell.script(TABLES)));
        table(tables.lines("mounted")).forEach(mount -> mounted.put(mount.path(), mount));
        table(tables.lines("fstab"))
                .filter(mount -> mount.path().startsWith("/") && !mount.has("noauto"))
                .forEach(mount -> expected.add(mount.path().replaceFirst("(?<=.)/+$", "")));
        expected.addAll(tables.lines("watched"));
        expected.addAll(required);
        Set<String> paths = new LinkedHashSet<>(expected);
        mounted.values().stream().filter(Mount::holdsData).forEach(mount -> paths.add(mount.path()));
        for (String line :
                host.observe(new Probe(Shell.script(CONDITIONS, paths))).lines("conditions")) {
            String[] stateAndPath = line.split(" ", 2);
            conditions.put(stateAndPath[stateAndPath.length - 1], stateAndPath[0]);
        }
    }

    /** The innermost mount that the path lies in. */
    Optional<Mount> holding(String path) {
        return mounted.values().stream()
                .filter(mount -> mount.path().equals("/") || (path + "/").startsWith(mount.path() + "/"))
                .max(Comparator.comparingInt(mount -> mount.path().length()));
    }

    boolean answersFor(String path) {
        return holding(path)
                .filter(mount -> "hung".equals(conditions.get(mount.path())))
                .isEmpty();
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        conditions.forEach((path, state) -> judge(path, state).ifPresent(findings::add));
        return findings;
    }

    private Optional<Finding> judge(String path, String state) {
        Optional<Mount> mount = Optional.ofNullable(mounted.get(path));
        String source = mount.map(Mount::source).orElse("its server");
        if (state.equals("hung")) {
            return Optional.of(new Finding(
                    "hung mount",
                    path + " does not answer, so whatever touches it is stuck.",
                    "Bring " + source + " back. If it is gone for good, run 'umount -f -l " + path + "'."));
        }
        if (state.contains(",")) return mount.filter(found -> !found.has("ro")).flatMap(found -> fullness(path, state));
        if (mount.filter(Mount::isOnNetwork).isPresent() && state.equals("unreadable")) {
            return Optional.of(new Finding(
                    "hung mount",
                    path + " is mounted but cannot be read, as when its export has changed.",
                    "See that " + source + " is exported to this host, and mount it anew."));
        }
        if (!expected.contains(path) || (mount.isPresent() && state.equals("unreadable"))) return Optional.empty();
        return Optional.of(new Finding(
                "missing mount",
                path + " is not mounted, so jobs would miss their files or write to the local disk.",
                "Run 'mount " + path + "', or site.yml for one of its shares."));
    }

    private static Optional<Finding> fullness(String path, String counts) {
        double[] count = Stream.of(counts.split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        double used = count[1] - count[2];
        double available = count[3];
        boolean noRoom =
                used > 0 && used * 100 >= FULL_PERCENT * (used + available) && available * count[0] < ENOUGH_BYTES;
        boolean noInodes = count[4] > 0 && count[5] == 0;
        if (!noRoom && !noInodes) return Optional.empty();
        return Optional.of(new Finding(
                "full disk",
                path + (noRoom ? " is full." : " is out of inodes.") + " Jobs and daemons that write there fail.",
                "Make room; 'du -x " + (noRoom ? "-h " : "--inodes ") + path
                        + " | sort -h | tail' shows what takes it."));
    }

    private static Stream<Mount> table(List<String> lines) {
        return lines.stream()
                .map(line -> line.strip().split("\\s+", -1))
                .filter(columns -> columns.length >= 4 && !columns[0].startsWith("#"))
                .map(columns -> new Mount(columns[0], columns[1].replace("\\040", " "), columns[2], columns[3]));
    }
}
