package hpcplay.module.hpc;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** What Slurm is doing on a worker, seen without the controller. */
record WorkerActivity() implements Observation<WorkerActivity.Found> {
    record Found(boolean jobSteps, boolean daemon, boolean configured) {}

    @Override
    public Shell script() {
        return Shell.script("""
                echo '== steps'; {}
                echo '== daemon'; systemctl is-active --quiet slurmd && echo yes
                echo '== configured'; [ ! -e /etc/slurm/slurm.conf ] || echo yes""", JobsModule.FIND_STEPS);
    }

    @Override
    public Found parse(Reply reply) {
        Report report = Report.parse(reply.stdout());
        return new Found(report.has("steps"), report.has("daemon"), report.has("configured"));
    }
}
