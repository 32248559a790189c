package hpcplay.module.hpc;

import hpcplay.transport.Shell;

/** Finds the programs of Slurm's daemons, wherever they were installed. */
public final class DaemonPrograms {
    /** Prints the /proc folder of each daemon that runs. Those of users and of containers do not count. */
    public static final Shell PROCESSES = Shell.script("""
            for comm in $(grep -lsxE 'slurm(ctld|d|dbd)' /proc/[0-9]*/comm); do
              process=${comm%/comm}
              [ "$process/ns/pid" -ef /proc/self/ns/pid ] || continue
              case $(stat -c %U "$process") in root | slurm) echo "$process" ;; esac
            done""");

    /** Prints the path of each that runs or has a unit. It opens none, since their file system may hang. */
    public static final Shell PATHS = Shell.script("""
            { systemctl show --property ExecStart --value slurmctld slurmd slurmdbd | sed -n 's/^{ path=\\([^ ]*\\) .*/\\1/p'
              for process in $({}); do readlink "$process/exe"; done
            } 2>/dev/null | sed 's/ (deleted)$//' | grep '/slurm[^/]*$' | sort -u""", PROCESSES);

    private DaemonPrograms() {}
}
