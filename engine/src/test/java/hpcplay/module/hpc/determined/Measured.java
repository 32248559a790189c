package hpcplay.module.hpc.determined;

import static java.util.Objects.requireNonNull;

import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.determined.Verdict.Row;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the probes print on a cluster that meets every requirement, for a test to spoil. */
final class Measured {
    static final String TOKEN = "hpcplay-check-1";

    /** The output of one probe. */
    static final class Output {
        private final Map<String, String> sections = new LinkedHashMap<>();

        Output says(String heading, String text) {
            return exits(heading, 0, text);
        }

        Output exits(String heading, int status, String text) {
            sections.put(heading, text + "\nexit status " + status);
            return this;
        }

        Output lacks(String heading) {
            return exits(heading, 127, "timeout: failed to run command '" + heading + "': No such file or directory");
        }

        Output hangs(String heading) {
            sections.put(heading, "");
            return this;
        }

        void hangsThroughout() {
            sections.replaceAll((heading, text) -> "");
        }

        Answers answers() {
            return Answers.parse(sections.entrySet().stream()
                    .map(section -> "== " + section.getKey() + "\n" + section.getValue() + "\n")
                    .collect(Collectors.joining()));
        }
    }

    final Map<String, Object> variables =
            new LinkedHashMap<>(Map.of("determined_check_timeout", 5, "determined_check_job_wait", 5));
    final Map<String, String> setup = new LinkedHashMap<>();
    final Output admin = new Output();
    final Output server = new Output();
    final Output opened = new Output();
    final Output closed = new Output();
    final Output jobs = new Output().says("job", "").says("gpu job", "GPU 0: Tesla P40");
    /** What every worker prints. */
    final Output worker = new Output();

    final Output reach = new Output();
    final List<String> workers = new ArrayList<>(List.of("node01", "node03"));

    Measured() {
        variables.put("determined_check_urls", List.of("https://pypi.example/"));
        setup.putAll(Map.of("token", TOKEN, "scheduler", "slurm", "checkpoint_storage.host_path", "/scratch/kept"));
        Map.of("master_host", "admin", "user_name", "determined", "group_name", "determined")
                .forEach(this::manager);
        manager("sudo_authorized", "%hpc");
        manager("job_storage_root", "/scratch/jobs");
        machine();
        software();
        scheduler();
        workers();
    }

    void manager(String key, String value) {
        setup.put("resource_manager." + key, value);
    }

    static String df(String type, long gigabytes, String mountPoint) {
        return "Filesystem Type 1024-blocks Used Available Capacity Mounted on\n/dev/sda1 %s %d 1 1 1%% %s"
                .formatted(type, gigabytes * 1_000_000_000 / 1024, mountPoint);
    }

    private void machine() {
        admin.says("cores", "16")
                .says("memory", "MemTotal:       32558476 kB")
                .says("disks", df("xfs", 990, "/"))
                .exits("virtual", 1, "none")
                .says("system", "ID=\"rhel\"\nVERSION_ID=\"9.4\"\nPRETTY_NAME=\"Red Hat Enterprise Linux 9.4\"")
                .says(
                        "addresses",
                        "2: eno1    inet 192.0.2.1/24 scope global\n3: eno2    inet 10.0.0.1/24 scope global")
                .says("speeds", "eno1 100\neno2 25000\nlo ")
                .says("scratch", df("nfs4", 20_000, "/scratch"))
                .says("url https://pypi.example/", "200");
    }

    private void software() {
        admin.says("java", "openjdk version \"17.0.9\" 2023-10-17")
                .says("python", "Python 3.9.18")
                .says("podman", "podman version 4.9.4")
                .says("groups", "determined")
                .says("sudo", """
                        User determined may run the following commands on admin:
                            (root) NOPASSWD: /bin/chown -R * *
                            (ALL, !root) SETENV: NOPASSWD: /usr/bin/sacct, /usr/bin/qsub,
                                /usr/bin/sbatch""")
                .says("launcher", "installed 3.3.8-0")
                .says("services", "active\nactive")
                .says("sudoers", "")
                .says("dependencies", "")
                .says("database port", "")
                .says("database settings", "13.14|100")
                .says("database names", "t|t")
                .says("database rights", "t|t|t|t|t")
                .says("database disk", df("xfs", 250, "/var"));
    }

    private void scheduler() {
        admin.says("sinfo", "gpu*|node01|32|192000|gpu:a100:4(S:0-1)|up\ngpu*|node03|32|191500|gpu:a100:4(S:0,1)|up")
                .says("slurm config", """
                        DefMemPerCPU            = 4000
                        GresTypes               = gpu,shard
                        PreemptType             = (null)
                        SelectType              = select/cons_tres
                        SelectTypeParameters    = CR_CORE_MEMORY
                        TaskPlugin              = task/cgroup,task/affinity""")
                .says("partitions", "PartitionName=gpu GraceTime=0 MaxNodes=UNLIMITED PreemptMode=OFF");
    }

    private void workers() {
        worker.says("slurmd", "slurm 23.11.4")
                .says("cgroup.conf", "ConstrainCores=yes\nconstraindevices = yes\nConstrainRAMSpace=yes")
                .lacks("apptainer")
                .lacks("singularity")
                .lacks("enroot")
                .says("podman", "podman version 3.4.4")
                .says("runtime folders", "graphroot xfs writable /var/lib/u\nrunroot xfs writable /tmp/containers")
                .says("cards", "PCI_CLASS=30200")
                .says("driver", "450.80.02\n450.80.02");
        reach.says("name", "10.0.0.1        STREAM admin\n10.0.0.1        DGRAM")
                .says("link", "ens1 10000");
        for (int port : Setup.PORTS) {
            opened.says("listen " + port, "4711");
            reach.says("port " + port, "");
            closed.says("unlisten " + port, "");
        }
        for (String folder : List.of("/scratch", "/scratch/kept", "/scratch/jobs")) {
            opened.says("mark " + folder, "");
            reach.says("read " + folder, "." + TOKEN);
            closed.says("unmark " + folder, "");
        }
    }

    Setup setup() {
        Value result = Fields.of("setup", setup);
        return Setup.read(Settings.read(Values.from(variables)), result);
    }

    Verdict verdict() {
        return Verdict.on(new Cluster(
                setup(),
                "admin",
                admin.answers(),
                server.answers(),
                opened.answers(),
                closed.answers(),
                jobs.answers(),
                workers.stream()
                        .map(name -> new Cluster.Worker(name, worker.answers(), reach.answers()))
                        .toList()));
    }

    /** The last host's row, as "status: found". */
    String row(String title) {
        Map<String, String> rows = new LinkedHashMap<>();
        for (Row row : verdict().rows()) {
            Finding finding = row.finding();
            rows.put(finding.requirement().title(), finding.status().word() + ": " + finding.found());
        }
        return requireNonNull(rows.get(title), title);
    }

    /** The requirements that do not pass somewhere, each as "title status". */
    List<String> shortfalls() {
        return verdict().rows().stream()
                .map(Row::finding)
                .filter(finding -> finding.status() != Finding.Status.PASS)
                .map(finding ->
                        finding.requirement().title() + " " + finding.status().word())
                .distinct()
                .toList();
    }
}
