package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.FileSystem.TB;
import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folders that all nodes must share, proved by a file that the admin node writes and each worker reads. */
record Storage(Cluster cluster) implements Subject {
    private static final Requirement SCRATCH =
            new Requirement("Shared storage", "/scratch is the same on all nodes", SITE);
    private static final Requirement SIZE =
            new Requirement("Shared storage size", "advised 10 TB; 20 TB of SSD for models over 1 GB", SITE);
    private static final Requirement CHECKPOINTS =
            new Requirement("Checkpoint storage", "a shared folder, or a bucket", SITE);
    private static final Requirement JOBS =
            new Requirement("Job storage", "job_storage_root is shared, and the launcher's to write", SITE);
    private static final int NO_FOLDER = 3;

    @Override
    public List<Finding> ofAdmin() {
        Setup setup = cluster.setup();
        return List.of(
                written(SCRATCH, Setup.SCRATCH),
                size(),
                setup.checkpointFolder()
                        .map(folder -> written(CHECKPOINTS, folder))
                        .orElseGet(this::noCheckpointFolder),
                setup.jobFolder()
                        .map(folder -> written(JOBS, folder))
                        .orElseGet(() -> JOBS.unmeasured(lacking("neither job_storage_root nor a home is known"))));
    }

    @Override
    public List<Finding> of(Worker worker) {
        List<Finding> findings = new ArrayList<>();
        if (cluster.isAdmin(worker)) return findings;
        findings.add(read(SCRATCH, Setup.SCRATCH, worker));
        cluster.setup().checkpointFolder().ifPresent(folder -> findings.add(read(CHECKPOINTS, folder, worker)));
        cluster.setup().jobFolder().ifPresent(folder -> findings.add(read(JOBS, folder, worker)));
        return findings;
    }

    private String lacking(String what) {
        return cluster.admin().isEmpty() ? cluster.admin().absence() : what;
    }

    private Finding noCheckpointFolder() {
        return cluster.setup()
                .bucket()
                .map(bucket -> CHECKPOINTS.unmeasured(
                        "the bucket " + bucket, "List the bucket from a worker, with Determined's credentials."))
                .orElseGet(() -> CHECKPOINTS.unmeasured(
                        lacking("none is named"), "Set determined_checkpoint_dir or determined_checkpoint_bucket."));
    }

    private Finding size() {
        Answer df = cluster.admin().get("scratch");
        return FileSystem.first(df)
                .map(disk -> SIZE.advised(
                        FileSystem.nominal(disk.bytes()) >= 10 * TB,
                        "%s (%s)".formatted(FileSystem.size(disk.bytes()), disk.type()),
                        "Enlarge /scratch, or keep checkpoints and data in a bucket."))
                .orElseGet(() -> SIZE.unmeasured(df));
    }

    /** The attempt of the launcher's user, or else of the account that runs the check. */
    private Answer mark(String folder) {
        Answers opened = cluster.opened();
        return opened.get((opened.has("other mark " + folder) ? "other mark " : "mark ") + folder);
    }

    private Finding written(Requirement requirement, String folder) {
        Answer mark = mark(folder);
        String user = cluster.setup().user();
        if (mark.exited(NO_FOLDER)) return requirement.fail("there is no " + folder, mountFix(folder));
        if (requirement.equals(JOBS) && cluster.opened().get("mark " + folder).exited(1)) {
            return requirement.fail(user + " cannot write in " + folder, "Give the folder to " + user + ".");
        }
        if (mark.exited(1)) {
            return requirement.unmeasured("cannot write a file in " + folder, "Let " + user + " write there.");
        }
        if (!mark.ok()) return requirement.unmeasured(mark);
        List<Worker> others = cluster.otherWorkers();
        if (others.isEmpty()) return requirement.pass(folder + " is writable, and there is no other node");
        if (others.stream().anyMatch(worker -> hasRead(worker, folder))) return shared(requirement, folder);
        Optional<Finding> refused = others.stream()
                .map(worker -> read(requirement, folder, worker))
                .filter(finding -> finding.status() == Finding.Status.FAIL)
                .findFirst();
        return refused.orElseGet(() -> requirement.unmeasured("no worker has read " + folder));
    }

    private boolean hasRead(Worker worker, String folder) {
        return worker.reach()
                .text("read " + folder)
                .filter(text -> text.contains(cluster.setup().token()))
                .isPresent();
    }

    private Finding read(Requirement requirement, String folder, Worker worker) {
        if (worker.reach().isEmpty())
            return requirement.unmeasured(worker.reach().absence());
        if (!mark(folder).ok()) return requirement.unmeasured("the admin node wrote no file in " + folder);
        if (hasRead(worker, folder)) return shared(requirement, folder);
        Answer attempt = worker.reach().get("read " + folder);
        if (!attempt.ok() && !attempt.exited(1)) return requirement.unmeasured(attempt);
        if (!cluster.closed().get("unmark " + folder).ok()) return requirement.unmeasured("the file went too soon");
        String cause = attempt.find(".*: (.*)")
                .filter(text -> !text.startsWith("No such"))
                .orElse("not shared");
        return requirement.fail(folder + ": " + cause, mountFix(folder));
    }

    private static Finding shared(Requirement requirement, String folder) {
        return requirement.pass(folder + " is shared");
    }

    private static String mountFix(String folder) {
        return "Put " + folder + " on a file system that the admin node and all workers mount: see cluster_shares.";
    }
}
