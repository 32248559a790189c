package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Measured.df;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.determined.Measured.Output;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private final Measured cluster = new Measured();

    @Test
    void aReadyClusterPassesEveryRow() {
        assertThat(cluster.shortfalls()).isEmpty();
        assertThat(cluster.verdict().rows().stream()
                        .map(row -> row.finding().requirement().title())
                        .distinct())
                .hasSize(42);
    }

    /** In the text, a ';' ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            admin  ~ cores             ~ 0   ~ 7                                  ~ CPU cores              ~ fail: 7
            admin  ~ cores             ~ 0   ~ 8                                  ~ CPU cores              ~ warn: 8
            admin  ~ memory            ~ 0   ~ MemTotal: 15624999 kB              ~ Memory                 ~ fail: 15.9 GB
            admin  ~ memory            ~ 0   ~ MemTotal: 16070000 kB              ~ Memory                 ~ warn: 16.4 GB
            admin  ~ virtual           ~ 0   ~ kvm                                ~ Physical machine       ~ warn: virtual: kvm
            admin  ~ virtual           ~ 127 ~ failed to run command 'virt': No   ~ Physical machine       ~ warn: not measured: virt is not installed
            admin  ~ system            ~ 0   ~ ID=rhel;VERSION_ID=8.4             ~ Operating system       ~ fail
            admin  ~ system            ~ 0   ~ ID=rocky;VERSION_ID="8.10"         ~ Operating system       ~ pass
            admin  ~ system            ~ 0   ~ ID=sles;VERSION_ID="15.2"          ~ Operating system       ~ fail
            admin  ~ system            ~ 0   ~ ID=sles;VERSION_ID="15.3"          ~ Operating system       ~ pass
            admin  ~ system            ~ 0   ~ ID=ubuntu;VERSION_ID="20.04"       ~ Operating system       ~ fail
            admin  ~ system            ~ 0   ~ ID=ubuntu;VERSION_ID="22.04"       ~ Operating system       ~ pass
            admin  ~ system            ~ 0   ~ ID=debian;VERSION_ID="13"          ~ Operating system       ~ warn: debian, which
            admin  ~ java              ~ 1   ~ Error: no libjava.so               ~ Java                   ~ fail: does not run
            admin  ~ python            ~ 0   ~ Python 3.6.8                       ~ Python                 ~ fail: 3.6.8
            admin  ~ podman            ~ 0   ~ podman version 3.4.4               ~ Podman                 ~ fail: 3.4.4
            admin  ~ database settings ~ 0   ~ 12.22|100                          ~ PostgreSQL             ~ fail: 12.22
            admin  ~ database settings ~ 0   ~ 13.0|95                            ~ PostgreSQL connections ~ fail: 95
            admin  ~ database settings ~ 0   ~ 13.0|96                            ~ PostgreSQL connections ~ pass: 96
            admin  ~ database names    ~ 0   ~ f|t                                ~ PostgreSQL database    ~ fail: no database
            admin  ~ database names    ~ 0   ~ t|f                                ~ PostgreSQL database    ~ fail: no user
            admin  ~ database rights   ~ 0   ~ t|t|t|t|f                          ~ PostgreSQL database    ~ fail: determined lacks
            admin  ~ groups            ~ 0   ~ users determined2                  ~ User                   ~ fail: in users
            admin  ~ sudo              ~ 0   ~ User d is not allowed to run sudo  ~ Sudo                   ~ fail: no rules
            admin  ~ sudo              ~ 0   ~ User d may:;    (ALL : ALL) ALL    ~ Sudo                   ~ warn: every command
            admin  ~ sudo              ~ 0   ~ User d may:;    (ALL) !/bin/sbatch ~ Sudo                   ~ fail
            admin  ~ launcher          ~ 1   ~ package x is not installed         ~ HPC launcher           ~ warn: not installed yet
            admin  ~ launcher          ~ 0   ~ config-files 3.3.8                 ~ HPC launcher           ~ warn: not installed yet
            admin  ~ launcher          ~ 0   ~ installed 3.3.7                    ~ HPC launcher           ~ fail: 3.3.7
            admin  ~ services          ~ 0   ~ active;failed                      ~ Launcher services      ~ fail
            admin  ~ sudoers           ~ 1   ~ ``                                 ~ Launcher sudo rules    ~ warn: not there
            admin  ~ dependencies      ~ 1   ~ no sbatch                          ~ Launcher dependencies  ~ fail: it fails: no sbatch
            admin  ~ url https://pypi.example/ ~ 0 ~ 401                          ~ Internet or mirrors    ~ pass
            admin  ~ url https://pypi.example/ ~ 0 ~ 403                          ~ Internet or mirrors    ~ warn
            admin  ~ url https://pypi.example/ ~ 0 ~ timed out                    ~ Internet or mirrors    ~ fail
            admin  ~ sinfo             ~ 0   ~ a|n1|8|9000|gpu:1|up;a|n3|8|8000|gpu:1|up ~ Slurm partitions ~ warn: nodes differ in a
            admin  ~ sinfo             ~ 0   ~ a|n1|8|9000|gpu:1|up;b|n3|8|9000|(null)|up ~ Slurm GRES     ~ warn: nodes with GPUs in Slurm: 1
            admin  ~ partitions        ~ 0   ~ PartitionName=gpu MaxNodes=7       ~ Slurm MaxNodes         ~ warn: too low in gpu
            admin  ~ partitions        ~ 0   ~ PartitionName=gpu MaxNodes=8       ~ Slurm MaxNodes         ~ pass
            worker ~ cgroup.conf       ~ 0   ~ ConstrainCores=yes                 ~ Slurm cgroups          ~ warn: no ConstrainDevices, ConstrainRAMSpace
            worker ~ slurmd            ~ 0   ~ slurm-wlm 22.05.8                  ~ Slurm                  ~ fail: 22.05.8
            worker ~ podman            ~ 0   ~ podman version 3.3.0               ~ Container runtime      ~ fail: Podman 3.3.0
            worker ~ driver            ~ 0   ~ 450.51.06                          ~ NVIDIA driver          ~ fail: 450.51.06
            worker ~ driver            ~ 9   ~ NVIDIA-SMI has failed              ~ NVIDIA driver          ~ fail: NVIDIA-SMI
            worker ~ runtime folders   ~ 0   ~ graphroot nfs4 writable /h;runroot xfs writable /r ~ Container setup ~ fail: graphroot /h is on nfs4
            worker ~ runtime folders   ~ 0   ~ graphroot xfs writable /h;runroot xfs unwritable /r ~ Container setup ~ warn: runroot /r
            reach  ~ link              ~ 0   ~ eth0 100                           ~ Link speed             ~ fail: 100 Mbps
            reach  ~ link              ~ 0   ~ eth0 1000                          ~ Link speed             ~ warn: 1 Gbps
            reach  ~ link              ~ 0   ~ eth0 -1                            ~ Link speed             ~ warn: not measured
            reach  ~ port 8443         ~ 124 ~ ``                                 ~ Port 8443              ~ fail: no answer
            reach  ~ port 8080         ~ 1   ~ bash: connect: Connection refused  ~ Port 8080              ~ fail: Connection refused
            reach  ~ port 8080         ~ 127 ~ failed to run command 'bash': No   ~ Port 8080              ~ warn: not measured
            reach  ~ read /scratch     ~ 1   ~ cat: /scratch/.x: No such file     ~ Shared storage         ~ fail: /scratch: not shared
            reach  ~ read /scratch/kept ~ 1  ~ cat: /scratch/.x: Permission denied ~ Checkpoint storage    ~ fail: /scratch/kept: Permission
            jobs   ~ job               ~ 1   ~ srun: error: Requested nodes are busy ~ Job                 ~ warn: not measured
            jobs   ~ job               ~ 1   ~ srun: error: Invalid account       ~ Job                    ~ fail: srun: error: Invalid account
            jobs   ~ gpu job           ~ 90  ~ No devices were found              ~ GPU in a container job ~ warn: not measured
            """)
    void oneAnswerDecidesOneRow(String probe, String heading, int status, String text, String title, String expected) {
        Output output = switch (probe) {
            case "admin" -> cluster.admin;
            case "worker" -> cluster.worker;
            case "reach" -> cluster.reach;
            default -> cluster.jobs;
        };
        output.exits(heading, status, text.replace(';', '\n'));
        assertThat(cluster.row(title)).startsWith(expected);
        assertThat(cluster.shortfalls()).allMatch(shortfall -> shortfall.matches(title + " \\w+"));
    }

    @Test
    void whatHangsNeverPassesAndNeverFails() {
        Stream.of(cluster.admin, cluster.opened, cluster.closed, cluster.jobs, cluster.worker, cluster.reach)
                .forEach(Output::hangsThroughout);
        assertThat(cluster.verdict().rows())
                .filteredOn(row -> !row.finding().requirement().title().equals("master.yaml"))
                .hasSizeGreaterThan(40)
                .allMatch(row -> row.finding().status() == Finding.Status.WARN);
    }

    @Test
    void unreachableHostsOnlyWarn() {
        Answers none = Answers.registered(Fields.of("unreachable", true, "msg", "no route to 10.0.0.7"), "");
        Verdict verdict = Verdict.on(new Cluster(
                Setup.read(cluster.setup().settings(), Value.NONE),
                "admin",
                none,
                none,
                none,
                none,
                none,
                List.of(new Cluster.Worker("node01", none, none))));
        assertThat(verdict.rows())
                .hasSizeGreaterThan(30)
                .allMatch(row -> row.finding().status() == Finding.Status.WARN
                        && row.finding().found().contains("the host is unreachable"));
    }

    @Test
    void theDiskIsTheSumOfLocalFileSystems() {
        cluster.admin.exits("disks", 1, """
                df: /gone: Stale file handle
                tmpfs       tmpfs 900000000 0 1 1% /run
                /dev/sda1   btrfs  50000000 0 1 1% /
                /dev/sda1   btrfs  50000000 0 1 1% /var
                /dev/loop0  ext4  900000000 0 1 1% /mnt/an image
                tank/a      zfs   140000000 0 1 1% /a
                tank/b      zfs   130000000 0 1 1% /b""");
        assertThat(cluster.row("Disk")).isEqualTo("warn: 194.5 GB");
        cluster.admin.says("disks", df("overlay", 190, "/"));
        assertThat(cluster.row("Disk")).startsWith("fail");
    }

    @Test
    void theDatabaseNeedsMoreFromFifteenWorkers() {
        cluster.admin.says("database disk", df("xfs", 220, "/var"));
        IntStream.range(4, 16).forEach(number -> cluster.workers.add("node" + number));
        assertThat(cluster.row("Database disk")).startsWith("pass");
        cluster.workers.add("node16");
        assertThat(cluster.row("Database disk")).startsWith("fail");
        assertThat(Table.of(cluster.verdict())).contains("240 GB: 16 GB per worker");
        cluster.setup.put("logging.type", "elastic");
        assertThat(cluster.row("Database disk")).startsWith("pass");
    }

    @Test
    void aDatabaseFailsOnlyIfNothingListens() {
        cluster.admin.exits("database settings", 2, "psql: error: Peer authentication failed");
        assertThat(cluster.row("PostgreSQL")).startsWith("warn: not measured: psql");
        cluster.admin.exits("database port", 1, "bash: connect: Connection refused");
        assertThat(cluster.shortfalls())
                .containsExactly(
                        "PostgreSQL fail",
                        "PostgreSQL connections warn",
                        "PostgreSQL database warn",
                        "Database disk warn");
    }

    @Test
    void theRuntimeIsTheOneThatMasterYamlNames() {
        cluster.manager("container_run_type", "singularity");
        assertThat(cluster.row("Container runtime")).startsWith("fail: no singularity");
        cluster.worker.says("singularity", "apptainer version 1.1.9").exits("singularity suid", 1, "");
        assertThat(cluster.row("Container runtime")).isEqualTo("pass: Apptainer 1.1.9");
        assertThat(cluster.row("Container setup")).isEqualTo("fail: no starter-suid");

        cluster.manager("container_run_type", "enroot");
        String folder = "ENROOT_RUNTIME_PATH tmpfs unwritable /run/enroot";
        cluster.worker.says("enroot", "3.4.0").says("runtime folders", folder);
        cluster.jobs.says("job", folder);
        assertThat(cluster.row("Container setup")).isEqualTo("fail: ENROOT_RUNTIME_PATH /run/enroot is not writable");
    }

    @Test
    void gpusAreJudgedWhereThereAreAny() {
        cluster.variables.put("determined_check_image", "tools");
        cluster.jobs.exits(
                "gpu job", 90, "No devices were found\nsrun: error: node01: task 0: Exited with exit code 90");
        assertThat(cluster.row("GPU in a container job")).isEqualTo("fail: none was seen. No devices were found");
        cluster.worker.says("cards", "").lacks("driver");
        cluster.admin.says("sinfo", "batch*|node01|8|9000|(null)|up");
        assertThat(Table.of(cluster.verdict())).doesNotContain("NVIDIA", "container job", "GRES");
    }

    @Test
    void slurmIsAdvisedAndMustNotSuspend() {
        cluster.admin.says("slurm config", """
                DefMemPerNode           = UNLIMITED
                GresTypes               = (null)
                PreemptType             = preempt/partition_prio
                SelectType              = select/linear
                TaskPlugin              = task/affinity""");
        cluster.admin.says("partitions", "PartitionName=gpu GraceTime=0 PreemptMode=REQUEUE DefMemPerNode=UNLIMITED");
        assertThat(cluster.shortfalls())
                .containsExactly(
                        "Slurm SelectType warn",
                        "Slurm GRES warn",
                        "Slurm default memory warn",
                        "Slurm preemption warn",
                        "Slurm cgroups warn");
        cluster.manager("tres_supported", "False");
        cluster.manager("gres_supported", "False");
        cluster.admin.says("partitions", "PartitionName=gpu GraceTime=60 PreemptMode=GANG,SUSPEND DefMemPerGPU=8000");
        assertThat(cluster.shortfalls()).containsExactly("Slurm preemption fail", "Slurm cgroups warn");
    }

    @Test
    void aBeaconThatWasNotThereProvesNothing() {
        cluster.reach.exits("port 8080", 1, "").exits("port 8443", 1, "").exits("read /scratch", 1, "");
        cluster.opened.exits("listen 8080", 125, "a listener takes python3 or perl");
        cluster.closed.exits("unlisten 8443", 1, "").exits("unmark /scratch", 1, "");
        assertThat(cluster.shortfalls()).containsExactly("Port 8080 warn", "Port 8443 warn", "Shared storage warn");
    }

    @Test
    void aMasterNamedLocalhostIsNoProofOfPorts() {
        cluster.reach.says("name", "127.0.0.1       STREAM localhost");
        assertThat(cluster.shortfalls())
                .containsExactly("Link speed warn", "Master's name fail", "Port 8080 warn", "Port 8443 warn");
    }

    @Test
    void onlyTheSitesOwnAddressesAreTried() {
        cluster.variables.remove("determined_check_urls");
        assertThat(cluster.row("Internet or mirrors")).isEqualTo("warn: not measured: no address to try");
        cluster.variables.put("mirror_packages", List.of(Map.of("url", "http://mirror.example/el/$releasever/os")));
        assertThat(cluster.row("Internet or mirrors")).endsWith("no address to try for images");
        cluster.variables.put("mirror_registry", "registry.example:5000/hub");
        cluster.admin.says("url http://mirror.example/el/", "200").says("url https://registry.example:5000/v2/", "401");
        assertThat(cluster.shortfalls()).isEmpty();
        cluster.variables.put("mirror_proxy", "http://me:sesame@proxy.example");
        assertThatThrownBy(cluster::setup).hasMessage("mirror_proxy cannot hold a name and password");
    }

    @Test
    void siteYmlFailsOnlyForItsOwnWork() {
        cluster.admin
                .says("cores", "2")
                .says("system", "ID=ubuntu\nVERSION_ID=20.04")
                .lacks("java");
        cluster.worker.says("slurmd", "slurm 22.05.8").lacks("podman");
        cluster.setup.put(MasterYaml.STARTING_FILE, "in use");
        assertThat(faults()).containsExactly("Java", "Slurm", "Container runtime");
        cluster.variables.put("determined_allow_unsupported", true);
        assertThat(faults()).containsExactly("Java", "Container runtime");
        cluster.manager("container_run_type", "none");
        assertThat(faults()).containsExactly("Java");
        cluster.manager("container_run_type", "podman");
        cluster.setup.remove(MasterYaml.STARTING_FILE);
        assertThat(faults()).containsExactly("Java");
    }

    private List<String> faults() {
        return cluster.verdict().failures(cluster.setup()::failsSiteYml);
    }

    @Test
    void theTableFoldsFiveHundredWorkersAndCarriesNoEscapes() {
        cluster.manager("gres_supported", "False");
        int lines = Table.of(cluster.verdict()).lines().toList().size();
        cluster.workers.clear();
        IntStream.rangeClosed(1, 500).forEach(number -> cluster.workers.add("node%03d".formatted(number)));
        cluster.admin.says("database disk", df("xfs", 9000, "/var"));
        assertThat(Table.of(cluster.verdict())).contains("node[001-500]").hasLineCount(lines);

        cluster.worker.exits("slurmd", 1, "\033[2Jred\033]0;title\007\u009b\u202e" + "x".repeat(5000));
        Verdict verdict = cluster.verdict();
        assertThat(Table.of(verdict)).contains("red?]0;title???").matches("([ -~]{0,120}\n)*+[ -~]+");
        assertThat(((Value.Dict) verdict.report().get(0)).fields().keySet())
                .containsExactly("host", "requirement", "needed", "found", "status", "fix");
    }

    @Test
    void masterYamlGivesUpNoSecret() {
        Output files = new Output()
                .says(MasterYaml.FILE, "db: {user: postgres}")
                .says(MasterYaml.STARTING_FILE, "db: {user: det, password: sesame}\nresource_manager: {type: pbs}");
        assertThat(MasterYaml.choose(files.answers()).openKeys())
                .containsEntry("db.user", "det")
                .doesNotContainValue("sesame");
        files.says(MasterYaml.FILE, "db: {password: [sesame");
        assertThat(MasterYaml.choose(files.answers()).openKeys())
                .isEqualTo(Map.of("master.yaml", "/etc/determined/master.yaml is not valid YAML"));
    }
}
