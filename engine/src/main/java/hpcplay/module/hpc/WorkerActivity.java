package hpcplay.module.hpc;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** What Slurm is doing on a worker, seen without the controller. */
record WorkerActivity() implements Observation<WorkerActivity.Found> {
    record Found(boolean jobSteps, boolean daemon, boolean configured) {}

    @Override
    public Shell script() {
        // Under cgroup v2 one slurmstepd always runs; only those of jobs have a bracket in their title.
        return Shell.script("""
                echo '== steps'; grep -las '^slurmstepd: \\[' /proc/[0-9]*/cmdline
                echo '== daemon'; systemctl is-active --quiet slurmd && echo yes
                echo '== configured'; [ ! -e /etc/slurm/slurm.conf ] || echo yes""");
    }

    @Override
    public Found parse(Reply reply) {
        Report report = Report.parse(reply.stdout());
        return new Found(report.has("steps"), report.has("daemon"), report.has("configured"));
    }
}
