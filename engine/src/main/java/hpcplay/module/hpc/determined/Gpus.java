package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.List;

/** The NVIDIA driver, and the job that looks for a GPU from inside a container. */
record Gpus(Cluster cluster) implements Subject {
    /** A driver that site.yml has installed may be waiting for a reboot. */
    private static final Requirement DRIVER =
            Programs.requirement(Software.NVIDIA_DRIVER).causedBy(SITE);

    private static final Requirement IN_CONTAINER =
            new Requirement("GPU in a container job", "nvidia-smi lists a GPU", SITE);
    private static final int NONE_SEEN = 90;
    private static final int NOT_TRIED = 91;

    @Override
    public List<Finding> ofAdmin() {
        return cluster.hasGpus() ? List.of(job()) : List.of();
    }

    @Override
    public List<Finding> of(Worker worker) {
        Answers survey = worker.survey();
        if (worker.hasGpu()) return List.of(driver(survey.get("driver")));
        if (!survey.get("cards").ok()) return List.of(DRIVER.unmeasured(survey.get("cards")));
        return survey.get("driver").ended() ? List.of() : List.of(DRIVER.unmeasured(survey.get("driver")));
    }

    private static Finding driver(Answer answer) {
        if (!answer.ended()) return DRIVER.unmeasured(answer);
        if (!answer.ok()) return DRIVER.fail(answer.complaint(), "Install the driver (nvidia_driver), and reboot.");
        return Programs.judge(
                Software.NVIDIA_DRIVER, answer.find("^Driver Version *: (.*)").orElse(answer.text()));
    }

    private Finding job() {
        Answers jobs = cluster.jobs();
        if (!jobs.isEmpty() && !jobs.has("gpu job")) return IN_CONTAINER.unmeasured("the scheduler offers no GPU");
        Answer job = jobs.get("gpu job");
        if (job.ok()) return IN_CONTAINER.pass("it does");
        boolean makeshift = cluster.setup().settings().image().isEmpty();
        String said = job.text().replaceAll("(?m)^srun: .*", "").strip();
        if (makeshift && (job.exited(NONE_SEEN) || job.exited(NOT_TRIED))) {
            return IN_CONTAINER.unmeasured(
                    "none was seen without an image. " + said, "Name an image in determined_check_image.");
        }
        if (job.exited(NONE_SEEN)) {
            return IN_CONTAINER.fail(
                    "none was seen. " + said,
                    "See that the workers can get the image, and have NVIDIA's container toolkit.");
        }
        return Scheduler.unfinished(IN_CONTAINER, job);
    }
}
