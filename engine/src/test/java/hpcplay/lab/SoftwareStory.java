package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What jobs find on the nodes of a two-node cluster, in order. Each step leaves it working. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class SoftwareStory {
    private static final List<String> NODES = List.of("node01", "node02");
    private static final String GROUPS = "[head]\nnode01\n[workers]\nnode[01:02]\n";
    private static final String GREETING = "a \"b\" $(false) `c` \\n 'd'; e";
    private static final String SETTINGS = """
            cluster_shares: [{path: /opt, source: /srv/shared/opt, type: none, options: bind}]
            health_check_disks: /mnt
            lmod_modulefiles:
              - {name: hello, version: "1.0", default: true, setenv: {GREETING: '%s'}}
              - {name: hello, version: "2.0", setenv: {GREETING: newer}}
            """.formatted(GREETING.replace("'", "''"));
    private static final String DEFAULTS_OFF =
            "lmod_enabled=no job_tmp_enabled=no health_check_enabled=no log_rotation_enabled=no";

    /** Prepares the workers as a host in the group "determined" does, without building that host. */
    private static final String FOR_DETERMINED = "{container_runtime_for_determined: true}";

    private final String suite;
    private SlurmLab lab;
    private Project project;

    SoftwareStory(String suite) {
        this.suite = suite;
    }

    @BeforeAll
    void boot(@TempDir Path folder) {
        project = new Project(folder).write("group_vars/all.yml", SETTINGS);
        Cluster hosts = Cluster.up("software-" + suite, suite, NODES.toArray(String[]::new));
        lab = new SlurmLab(hosts, hosts.inventory(folder, GROUPS));
        lab.root("node01", "mkdir /srv/shared/opt; install -d -o admin /srv/shared/work");
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void aRunningClusterTakesOnTheDefaults() {
        lab.site("-e", DEFAULTS_OFF).succeeded();
        assertThat(onBoth("cat /etc/slurm/slurm.conf; ls /etc/profile.d /opt /usr/sbin"))
                .allSatisfy(found -> assertThat(found)
                        .doesNotContain("Prolog", "HealthCheck", "lmod.sh", "modulefiles", "logrotate"));
        String job = work("sbatch --parsable -w node02 -o old --wrap 'until [ -e go ]; do sleep 1; done; srun true'");
        await("squeue -h -t running | grep -q .");

        lab.site().succeeded();
        lab.site().changedNothing();
        work(": >go");
        await("! squeue -h | grep -q .");
        assertThat(work("scontrol show job " + job)).contains("JobState=COMPLETED", "Restarts=0");
    }

    @Test
    @Order(2)
    void modulesLoadInLoginShellsAndInAnyBatchJob() {
        lab.root("node02", "apt-get install -y tcsh");
        String load = "module load hello; printenv GREETING";
        assertThat(lab.user("node02", "bash -lc '" + load + "'")).isEqualTo(GREETING);
        assertThat(lab.user("node02", "echo '" + load + "' | tcsh -l")).endsWith(GREETING);
        assertThat(work("mkdir own; : >own/mine.lua; bash -lc 'module use own; module -t avail'"))
                .contains("mine", "hello/1.0", "hello/2.0");

        write("bash.job", "#!/bin/bash -eu\n" + load);
        write("tcsh.job", "#!/bin/tcsh\n" + load);
        write("sh.job", "#!/bin/sh\n. /etc/profile.d/lmod.sh\n" + load);
        work("""
                export SBATCH_MEM_PER_NODE=10
                bash -lc 'sbatch -o 1.out bash.job'; sbatch -o 2.out bash.job; sbatch -o 3.out --export=NONE bash.job
                sbatch -o 4.out -w node02 tcsh.job; sbatch -o 5.out sh.job""");
        await("! squeue -h | grep -q .");
        assertThat(work("cat ?.out").lines()).hasSize(5).containsOnly(GREETING);
    }

    @Test
    @Order(3)
    void aJobHasAPrivateTmpdirOnEachNodeUntilItEnds() {
        assertThat(work("""
                        srun -Q -N2 sh -c 'mkdir $TMPDIR/a; : >$TMPDIR/a/b; chmod 0 $TMPDIR/a
                          [ $TMPDIR = /var/tmp/slurm-jobs/$SLURM_JOB_ID ] && stat -c "%U %a" $TMPDIR'""").lines()).containsExactly("admin 700", "admin 700");
        await("! squeue -h | grep -q .");
        assertThat(onBoth("ls -A /var/tmp/slurm-jobs")).containsOnly("");

        lab.root("node02", "rmdir /var/tmp/slurm-jobs; : >/var/tmp/slurm-jobs");
        assertThat(work("srun -Q -w node02 printenv TMPDIR")).isEqualTo("/tmp");
        await("! squeue -h | grep -q .");
        assertThat(work("sinfo -h -R")).isEmpty();

        assertThat(lab.root("node02", """
                        rm /var/tmp/slurm-jobs; mkdir -p /var/tmp/slurm-jobs/99/crashed
                        systemd-tmpfiles --boot --remove slurm-jobs.conf; ls -A /var/tmp/slurm-jobs""")).isEmpty();
    }

    @Test
    @Order(4)
    void aSickNodeIsDrainedAndReportedAndReturnsByItself() {
        // A check in every second would leave Slurm 22.05 no turn for the ping that a resumed node waits for.
        String often = "{slurm_conf: {HealthCheckInterval: 4}}";
        lab.root("node01", "scontrol update nodename=node01 state=drain reason='bad fan'");
        lab.root("node02", "mount -t tmpfs -o size=1m small /mnt; fallocate -l 1M /mnt/all");
        assertThat(lab.site("-e", often).exited(2).output())
                .contains("node02 takes no jobs, because the health check drained it: /mnt is full");

        lab.root("node02", "umount /opt /mnt");
        await("sinfo -h -o %E | grep -qx 'health check: /opt is not mounted'");
        lab.root("node02", "mount --bind /srv/shared/opt /opt");
        await("sinfo -h -n node02 -o %T | grep -qx idle");
        assertThat(work("sinfo -h -R -o '%N %E'")).isEqualTo("node01 bad fan");
        lab.root("node01", "scontrol update nodename=node01 state=resume");
    }

    @Test
    @Order(5)
    void logsAreRotatedAndReopenedWhereverTheyAre() {
        assertRotation("/var/log/slurm");
        lab.root("node02", "echo '/var/log/moved/*.log {\n missingok\n}' >/etc/logrotate.d/site");
        lab.site("-e", "slurm_log_dir=/var/log/moved").succeeded();
        assertRotation("/var/log/moved");
        assertThat(lab.root("node02", "logrotate --debug /etc/logrotate.conf")).doesNotContain("duplicate");
    }

    private void assertRotation(String folder) {
        String starts = "systemctl show --property InvocationID slurmd slurmctld";
        String before = lab.root("node01", starts);
        lab.root("node01", "logrotate --force /etc/logrotate.conf");
        for (String daemon : List.of("slurmd", "slurmctld")) {
            String log = folder + "/" + daemon + ".log";
            await("sudo find /proc/$(systemctl show -P MainPID %s)/fd -lname %s | grep -q .".formatted(daemon, log));
            assertThat(lab.root("node01", "ls " + log + ".1*; cat " + log)).doesNotContainIgnoringCase("reconfig");
        }
        assertThat(lab.root("node01", starts)).isEqualTo(before);
    }

    @Test
    @Order(6)
    void theSitesOwnScriptsAndModuleSystemKeepTheirPlace() {
        onBoth("printf '#!/bin/sh\\n/etc/slurm/job-hooks\\n: >/run/own\\n' >/etc/slurm/own; chmod +x /etc/slurm/own");
        lab.root("node02", "echo : >/etc/profile.d/modules.sh");
        assertThat(lab.site().exited(2).output()).contains("node02 has another module system");

        String own = "{lmod_modulefiles: [], slurm_conf: {epilog: /etc/slurm/own, HealthCheckProgram: /bin/true}}";
        assertThat(lab.site("-e", own).succeeded().output())
                .contains("Lmod is not installed on node02", "slurm_conf sets Epilog");
        assertThat(work("srun -Q printenv TMPDIR; find /opt/modulefiles -type f"))
                .isEqualTo("/tmp");

        lab.site("-e", own, "-e", "job_hooks_called_by_site=true").succeeded();
        assertThat(work("srun -Q -w node02 printenv TMPDIR")).startsWith("/var/tmp/slurm-jobs/");
        await("! squeue -h | grep -q .");
        assertThat(lab.root("node02", "ls -A /run/own /var/tmp/slurm-jobs; rm /etc/profile.d/modules.sh"))
                .isEqualToIgnoringWhitespace("/run/own /var/tmp/slurm-jobs:");
    }

    @Test
    @Order(7)
    void plainSrunLaunchesMpiAcrossNodesOnTheClusterNetwork() {
        // Open MPI would try this address, which both nodes have, as they do with Docker's bridge.
        onBoth("ip link add decoy type bridge; ip address add 172.17.0.1/16 dev decoy; ip link set decoy up");
        lab.root("node02", """
                mount -t tmpfs stand-in /sys/bus
                mkdir -p /sys/bus/pci/devices/0000:01:00.0; echo 0x020700 >/sys/bus/pci/devices/0000:01:00.0/class""");
        String job = work("sbatch --parsable -w node02 -o /dev/null --wrap 'sleep 900'");
        await("squeue -h -t running | grep -q .");
        lab.site("-e", "cluster_mpi=true").succeeded();
        lab.site("-e", "cluster_mpi=true").changedNothing();
        assertThat(work("squeue -h -o %T -j " + job + "; scancel " + job)).isEqualTo("RUNNING");
        lab.root("node02", "umount /sys/bus");
        assertThat(
                        onBoth(
                                "dpkg-query -W rdma-core >/dev/null 2>&1 && grep -c '^pml = .v$' /etc/openmpi/openmpi-mca* || :"))
                .containsExactly("", "1");

        lab.hosts().share(Path.of("src/test/resources/whole-cluster/sum.c").toAbsolutePath());
        work("mpicc -o sum ../sum.c");
        for (String launcher : List.of("srun -Q -N2", "salloc -Q -N2 mpirun")) {
            assertThat(work("timeout 120 " + launcher + " ./sum").lines())
                    .containsExactlyInAnyOrder("node01 of 2", "node02 of 2");
        }
        assertThat(work("srun -Q -N2 hostname").lines()).containsExactlyInAnyOrderElementsOf(NODES);
        // The lab may be unable to lift slurmd's limit, so this shows only that a job gets that one.
        assertThat(work("ulimit -l 64; srun -Q -w node02 sh -c 'ulimit -l'"))
                .isEqualTo(lab.root("node02", "systemd-run -qP -p LimitMEMLOCK=infinity sh -c 'ulimit -l'"));
        assertThat(lab.root("node02", "systemctl show -P LimitMEMLOCK slurmd")).isEqualTo("infinity");
    }

    @Test
    @Order(8)
    void anOrdinaryUserRunsPodmanInsideTheJob() {
        runtimeOnNode02("container_runtime=Podman").succeeded();
        runtimeOnNode02("container_runtime=Podman").changedNothing();
        makeImage();
        write("podman.job", """
                podman import image.tar tiny >/dev/null 2>&1
                podman run --rm --cgroupns host --user 5 tiny /bin/cat /proc/self/cgroup | cmp - /proc/self/cgroup
                podman info --format '{{.Host.Security.Rootless}} {{.Store.GraphRoot}}'""");
        assertThat(work("XDG_RUNTIME_DIR=/run/user/absent srun -Q -w node02 sh -e podman.job"))
                .isEqualTo("true /var/lib/user-containers/1000/containers/storage");

        // Determined's launcher starts jobs through sudo, with a PATH that may lack the wrapper.
        runtimeOnNode02("", "-e", FOR_DETERMINED, "--dry-run").succeeded();
        lab.root("node02", "! test -e /etc/containers/storage.conf");
        runtimeOnNode02("", "-e", FOR_DETERMINED).succeeded();
        runtimeOnNode02("", "-e", FOR_DETERMINED).changedNothing();
        write("launcher.job", """
                #!/bin/sh -e
                srun podman run --rm tiny /bin/sh -c 'echo inside'
                srun podman info --format '{{.Store.GraphRoot}} {{.Store.RunRoot}}'""");
        assertThat(work("env -i PATH=/usr/bin sbatch -Q -W -w node02 -o launched launcher.job; tail -n 2 launched"))
                .isEqualTo(
                        "inside\n/var/lib/user-containers/1000/containers/storage /var/lib/user-run/1000/containers");
    }

    @Test
    @Order(9)
    void aRuntimeThatTheDistributionLacksNeedsTheSitesPackage() {
        assertThat(runtimeOnNode02("container_runtime=docker").exited(2).output())
                .contains("must be one of podman, apptainer, singularity, enroot");
        for (String source : List.of("''", "absent.deb", "no-such-package")) {
            Cluster.Run run = runtimeOnNode02("container_runtime=enroot container_runtime_package=" + source);
            assertThat(run.exited(2).output())
                    .contains("Cannot install enroot on node02", "Set container_runtime_package");
            assertThat(run.recap().values()).allMatch(recap -> recap.changed() == 0);
        }

        // This stand-in prints what the real one derives its folders from.
        project.write("enroot/usr/bin/enroot", "#!/bin/sh\necho $XDG_RUNTIME_DIR $XDG_DATA_HOME\n");
        lab.hosts().share(pack("enroot"));
        runtimeOnNode02("container_runtime=enroot container_runtime_package=/srv/shared/enroot.deb")
                .succeeded();
        assertThat(work("srun -Q -w node02 enroot")).isEqualTo("/var/lib/user-run/1000 /var/lib/user-containers/1000");

        lab.root("node02", "sed -i '1a [ \"$1\" != version ] || exec echo 3.3.1' /usr/bin/enroot");
        assertThat(runtimeOnNode02("container_runtime=enroot", "-e", FOR_DETERMINED, "--limit", "node02")
                        .succeeded()
                        .output())
                .contains(
                        "On node02: Determined needs Enroot 3.4.0 or later; found 3.3.1", "container_runtime_package");
        assertThat(work("srun -Q -w node02 sh -c 'enroot; /usr/bin/enroot; grep ^ENROOT /etc/enroot/enroot.conf'")
                        .lines())
                .containsExactly(
                        "/var/lib/user-run/1000",
                        "/var/lib/user-run/1000",
                        "ENROOT_RUNTIME_PATH /var/lib/user-run/$(id -u)/enroot");
    }

    /** A stand-in for findmnt makes the worker look diskless. */
    @Test
    @Order(10)
    void onlyAJobFolderThatTheSiteChoseMustBeLocal() {
        lab.root("node02", """
                cat >/usr/local/bin/findmnt <<'END'
                #!/bin/sh
                case $* in *'--target /var/tmp'*) echo nfs4 ;; *) exec /usr/bin/findmnt "$@" ;; esac
                END
                chmod +x /usr/local/bin/findmnt""");
        Cluster.Run usual = lab.site("--dry-run");
        Cluster.Run chosen = lab.site("--dry-run", "-e", "job_tmp_base=/var/tmp/jobs");
        lab.root("node02", "rm /usr/local/bin/findmnt");
        assertThat(usual.succeeded().output()).contains("/var/tmp lies on a network file system on node02");
        assertThat(chosen.exited(2).output()).contains("Name a folder on a local disk");
    }

    /** Runs site.yml with these host variables. */
    Cluster.Run runtimeOnNode02(String variables, String... arguments) {
        lab.hosts().inventory(project.path(""), GROUPS + "node02 " + variables + "\n");
        return lab.site(arguments);
    }

    /** Makes image.tar, a system of sh and cat, in the folder that {@link #work} runs in. */
    void makeImage() {
        work("tar -C / -chf image.tar bin/sh bin/cat $(ldd /bin/cat | grep -o '/[^ ]*' | cut -c2-)");
    }

    /** Makes a package of the project's folder of this name. */
    Path pack(String name) {
        project.write(name + "/DEBIAN/control", """
                Package: %s
                Version: 1
                Architecture: all
                Maintainer: Nobody <nobody@example.org>
                Description: made by a test
                """.formatted(name));
        project.program("sh", "-ec", "chmod 755 $0/DEBIAN $0/usr/bin/*; dpkg-deb -z1 -Zgzip --build $0", name)
                .exited(0);
        return project.path(name + ".deb");
    }

    Project project() {
        return project;
    }

    SlurmLab lab() {
        return lab;
    }

    /** Runs shell text as an ordinary user on the head, in a folder that both nodes have. */
    String work(String script) {
        return lab.user("node01", "cd /srv/shared/work; " + script);
    }

    private void write(String name, String text) {
        work(Shell.script("printf '%s\\n' {} >{}", text, name).text());
    }

    private void await(String condition) {
        work("for try in $(seq 240); do " + condition + " && exit; sleep 0.5; done; sinfo -Rl; squeue; exit 1");
    }

    private List<String> onBoth(String script) {
        return NODES.stream().map(node -> lab.root(node, script)).toList();
    }
}
