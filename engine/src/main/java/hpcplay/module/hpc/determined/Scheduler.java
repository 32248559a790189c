package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;
import static hpcplay.module.hpc.determined.Requirement.Cause.SETUP;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.List;

/** What Slurm and PBS must both give: clients on the admin node, a job, and a version on each worker. */
record Scheduler(Cluster cluster) implements Subject {
    private static final Requirement CLIENTS =
            new Requirement("Scheduler clients", "sinfo or qstat -B succeeds", SETUP);
    private static final Requirement JOB = new Requirement("Job", "the launcher's user can run one", CONFIGURATION);
    private static final Requirement EITHER = new Requirement(
            "Scheduler", "Slurm %s or PBS %s".formatted(Software.SLURM.least(), Software.PBS.least()), SETUP);
    private static final String BUSY = "(?s).*(nodes are busy|Immediate execution impossible|temporarily unavailable"
            + "|temporarily disabled|Required node not available|Required partition not available|Job violates"
            + " accounting/QOS policy|Job is held|Connection timed out).*";
    private static final int TIMED_OUT = 124;

    @Override
    public List<Finding> ofAdmin() {
        Answer job = cluster.jobs().get("job");
        Finding clients = clients();
        if (clients.status() != Finding.Status.PASS && !cluster.admin().isEmpty()) {
            return List.of(clients, JOB.unmeasured("the scheduler could not be asked"));
        }
        return List.of(
                clients, job.ok() ? JOB.pass("it ran as " + cluster.setup().user()) : unfinished(JOB, job));
    }

    @Override
    public List<Finding> of(Worker worker) {
        Answer slurm = worker.survey().get("slurmd");
        Answer pbs = worker.survey().get("pbs");
        Setup setup = cluster.setup();
        if (setup.uses("slurm")) return List.of(Programs.judge(Software.SLURM, slurm));
        if (setup.uses("pbs")) return List.of(Programs.judge(Software.PBS, pbs));
        if (slurm.ok()) return List.of(Programs.judge(Software.SLURM, slurm));
        if (pbs.text().contains("pbs_version")) return List.of(Programs.judge(Software.PBS, pbs));
        return List.of(
                slurm.notInstalled() && pbs.ended()
                        ? EITHER.fail(
                                "neither is installed", "Install one, or name its folder in determined_check_path.")
                        : EITHER.unmeasured(slurm.notInstalled() ? pbs : slurm));
    }

    private Finding clients() {
        boolean pbs = cluster.setup().uses("pbs");
        Answer answer = cluster.admin().get(pbs ? "qstat" : "sinfo");
        if (!answer.ended()) return CLIENTS.unmeasured(answer);
        if (answer.ok()) return CLIENTS.pass(pbs ? "PBS answers" : "Slurm answers");
        if (answer.notInstalled()) {
            return CLIENTS.fail("not installed", "Install them as on a login node, or set determined_check_path.");
        }
        return CLIENTS.fail(answer.complaint(), "Set the clients up as on a login node, and see that the server runs.");
    }

    /** A job that the scheduler refused, or that failed, is a fault. One that found no room proves nothing. */
    static Finding unfinished(Requirement requirement, Answer job) {
        if (!job.ended()) return requirement.unmeasured(job);
        if (job.exited(TIMED_OUT) || job.text().matches(BUSY)) {
            return requirement.unmeasured(
                    "the job got no turn in time, and was withdrawn",
                    "Check again when a node is free, or raise determined_check_job_wait.");
        }
        return requirement.fail(
                job.find("^((?:srun: error|qsub): .*)")
                        .orElse("the job ended with status " + job.status().orElse(0)),
                "Give the user the same ids on every node, and an account and a partition or queue that it may use.");
    }
}
