package hpcplay.module.hpc.doctor;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.module.hpc.DaemonPrograms;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.module.hpc.SlurmVersion;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Slurm of one host, wherever it was put.
 *
 * @param running the daemons that run
 * @param programs the paths of the daemons
 * @param setUp lets a probe find the commands and slurm.conf
 */
record Installation(List<String> running, List<String> programs, Shell setUp, Report report) {
    private static final String DAEMONS = """
            echo '== programs'; {}
            processes=$({})
            echo '== running'; for process in $processes; do cat "$process/comm"; done
            echo '== given files'
            for process in $processes; do
              tr '\\0' '\\n' <"$process/cmdline" | sed -n '/^-f$/{n;p;}'
              tr '\\0' '\\n' <"$process/environ" | sed -n 's/^SLURM_CONF=//p'
            done""";

    private static final String SET_UP = """
            PATH=$PATH:{}
            for file in {}; do [ ! -e "$file" ] || { export SLURM_CONF="$file"; break; }; done""";

    private static final String FILES = """
            {}
            echo '== versions'; slurmctld -V; slurmd -V; slurmdbd -V
            [ -n "$SLURM_CONF" ] || exit
            sinfo -V
            echo '== path'; echo "$SLURM_CONF"
            echo '== slurm.conf'; {}
            echo '== cgroup.conf'; {}
            echo '== rejected'
            ! command -v scontrol >/dev/null || complaint=$(scontrol show hostnames node 2>&1) || echo "$complaint"
            """;

    static Installation find(Host host, Mounts mounts) {
        Report daemons = host.observe(new Probe(Shell.script(DAEMONS, DaemonPrograms.PATHS, DaemonPrograms.PROCESSES)));
        List<String> prefixes = daemons.lines("programs").stream()
                .filter(mounts::answersFor)
                .map(path -> path.replaceFirst("/[^/]*/[^/]*$", ""))
                .distinct()
                .toList();
        List<String> files = Stream.of(
                        daemons.lines("given files").stream(),
                        prefixes.stream().map(prefix -> prefix + "/etc/slurm.conf"),
                        Stream.of(SlurmConf.PATH, "/etc/slurm-llnl/slurm.conf", "/run/slurm/conf/slurm.conf"),
                        Stream.of("/usr/local/etc/slurm.conf"))
                .flatMap(some -> some)
                .filter(mounts::answersFor)
                .toList();
        String folders = Stream.concat(prefixes.stream(), Stream.of("/usr"))
                .map(prefix -> prefix + "/bin:" + prefix + "/sbin")
                .collect(joining(":"));
        Shell setUp = Shell.script(SET_UP, folders, files);
        Report report = host.observe(new Probe(Shell.script(
                FILES,
                setUp,
                SlurmConf.printing(Shell.script("\"$SLURM_CONF\"")),
                SlurmConf.printing(Shell.script("\"${SLURM_CONF%/*}/cgroup.conf\"")))));
        return new Installation(daemons.lines("running"), daemons.lines("programs"), setUp, report);
    }

    SlurmConf config() {
        return SlurmConf.parse(report.text("slurm.conf"));
    }

    SlurmConf cgroupConfig() {
        return SlurmConf.parse(report.text("cgroup.conf"));
    }

    Optional<SlurmVersion> version() {
        return SlurmVersion.find(report.text("versions"));
    }

    Report ask(Host host, Shell script) {
        return host.observe(new Probe(Shell.lines(List.of(setUp, script))));
    }

    /** The wanted daemons are those that the host's groups call for. */
    List<Finding> findings(List<String> wanted, Mounts mounts) {
        List<Finding> findings = new ArrayList<>();
        wanted.stream()
                .filter(daemon -> !running.contains(daemon))
                .forEach(daemon -> findings.add(new Finding(
                        "daemon down",
                        daemon + " does not run.",
                        "Read why in 'journalctl -u " + daemon + "' and its log, then start it.")));
        if (report.has("rejected")) {
            List<String> keys = report.findAll("rejected", "unrecognized key: (\\w+)");
            findings.add(new Finding(
                    "slurm.conf is rejected",
                    (keys.isEmpty()
                                    ? report.lines("rejected").get(0)
                                    : "This Slurm has no key " + String.join(", ", keys))
                            + ". No command works, and a daemon that restarts stays down.",
                    "Take that out of " + report.text("path") + ", on every node."));
        }
        programs.stream()
                .flatMap(program -> mounts.holding(program).filter(Mounts.Mount::isOnNetwork).stream())
                .distinct()
                .forEach(mount -> findings.add(new Finding(
                        "Slurm on a network mount",
                        "The daemons run from " + mount.source() + ", and hang or crash whenever that server does.",
                        "Move to local packages, as docs/adoption.md describes.")));
        return findings;
    }
}
