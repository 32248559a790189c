package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.system.BootId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What takes a kernel of the host's own, told in order on one cluster. */
@Tag("vm")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SiteOnVirtualMachinesIT {
    private static final String HEAD = "node01";
    private static final String WORKER = "node02";

    private static final String GROUPS = """
            [head]
            node01
            [login]
            node01
            [storage]
            node01
            [workers]
            node01
            node02 slurm_gres=gpu:pascal:1
            """;

    private static final String SETTINGS = """
            cluster_users: [{name: alice, uid: 2001, ssh_keys: ["%s"]}]
            storage_network: 198.19.0.0/24
            cluster_firewall: true
            cluster_reboot: true
            container_runtime: podman
            slurm_restrict_ssh: true
            """;

    /** It has the numbers of /dev/full, which can be read and which jobs do not need. */
    private static final String STAND_IN_GPU = """
            echo 'c /dev/nvidia0 0666 - - - 1:7' >/etc/tmpfiles.d/gpu.conf
            systemd-tmpfiles --create gpu.conf""";

    private static final String BOOT_CGROUP_V1 = """
            - hosts: node02
              become: true
              gather_facts: false
              tasks:
                - grub:
                    args: [systemd.unified_cgroup_hierarchy=0, SYSTEMD_CGROUP_ENABLE_LEGACY_FORCE=1, 'lab.note="a b"']
                  register: boot
                - reboot:
                  when: boot.reboot_required
            """;

    private static final String REBOOT_ALL = "[{hosts: all, become: true, gather_facts: false, tasks: [reboot: {}]}]";

    /** Without a limit, a job for a node that is out of service would wait for ever. */
    private static final String ON_WORKER = "srun --quiet --immediate=300 -w node02 ";

    private Path folder;
    private Path inventory;
    private Cluster hosts;

    @BeforeAll
    void boot(@TempDir Path folder) throws IOException {
        this.folder = folder;
        hosts = Cluster.virtualMachines("site", HEAD, WORKER);
        inventory = hosts.inventory(folder, GROUPS);
        Path variables = Files.createDirectory(folder.resolve("group_vars"));
        Files.writeString(variables.resolve("all.yml"), SETTINGS.formatted(hosts.publicKey()));
        output("root", WORKER, STAND_IN_GPU);
    }

    @AfterAll
    void shutDown() {
        hosts.close();
    }

    @Test
    @Order(1)
    void grubAndARebootPutTheArgumentsOnTheKernelsCommandLine() throws IOException {
        play(BOOT_CGROUP_V1);
        assertThat(output("admin", WORKER, "cat /proc/cmdline"))
                .contains("systemd.unified_cgroup_hierarchy=0", "lab.note=a b", "console=ttyS0");
        assertThat(play(BOOT_CGROUP_V1).recap(WORKER).changed()).isZero();
    }

    @Test
    @Order(2)
    void theFirstRunRebootsAWorkerThatCannotConfineJobs() {
        String cgroups = "stat -f -c %T /sys/fs/cgroup";
        assertThat(output("admin", WORKER, cgroups)).isEqualTo("tmpfs");
        site();
        assertThat(output("admin", WORKER, cgroups)).isEqualTo("cgroup2fs");
        assertThat(output("admin", WORKER, "cat /proc/cmdline"))
                .contains("systemd.unified_cgroup_hierarchy=1")
                .doesNotContain("systemd.unified_cgroup_hierarchy=0");
    }

    @Test
    @Order(3)
    void aFileWrittenAtHomeIsReadByAJobOnAnotherNode() {
        asAlice("echo written on $(uname -n) >note");
        assertThat(asAlice(ON_WORKER + "sh -c 'cat note; echo read on $(uname -n) >answer'"))
                .isEqualTo("written on node01");
        assertThat(asAlice("cat answer; stat -c %U answer").lines()).containsExactly("read on node02", "alice");
        assertSharesAreMountedOverTheStorageNetwork();
        assertThat(hosts.shellAsRoot(WORKER, "touch /opt/by-root").exited(1).output())
                .contains("Permission denied");
    }

    @Test
    @Order(4)
    void aJobOverItsMemoryLimitIsKilled() {
        String job = ON_WORKER + "--mem=%s dd if=/dev/zero of=/dev/null bs=300M count=1";
        asAlice(job.formatted("400M"));
        assertThat(hosts.shellAs("alice", HEAD, job.formatted("200M")).exited(1).output())
                .contains("Out Of Memory");
    }

    @Test
    @Order(5)
    void onlyAJobThatAskedForTheGpuCanOpenIt() {
        String read = "od -An -N1 -tu1 /dev/nvidia0";
        assertThat(asAlice(ON_WORKER + "--gres=gpu:pascal:1 " + read)).isEqualTo("0");
        assertThat(hosts.shellAs("alice", HEAD, ON_WORKER + read).exited(1).output())
                .contains("Operation not permitted");
    }

    @Test
    @Order(6)
    void aUserGetsIntoAWorkerOnlyAsPartOfHerJob() {
        assertOnlyTheDeploymentAccountGetsIntoTheWorker();
        String job = asAlice("sbatch --parsable -o /dev/null -w node02 --wrap 'touch started; sleep 600'");
        try {
            asAlice("timeout 120 sh -c 'until [ -e started ]; do sleep 1; done'");
            assertThat(output("alice", WORKER, "cat /proc/self/cgroup")).contains("/job_" + job + "/step_extern/");
        } finally {
            asAlice("scancel " + job + "; while squeue -h | grep -q .; do sleep 1; done");
        }
        assertOnlyTheDeploymentAccountGetsIntoTheWorker();
    }

    @Test
    @Order(7)
    void podmanRunsInAJobAndWithinItsLimits() {
        asAlice("tar -chf image.tar /bin/sh /bin/dd $(ldd /bin/sh /bin/dd | grep -o '/lib[^ ]*' | sort -u)");
        asAlice(ON_WORKER + "podman import --quiet image.tar small");
        assertPodmanRunsInAJob();
        String greedy = "--mem=200M podman run --rm localhost/small /bin/dd if=/dev/zero of=/dev/null bs=300M count=1";
        assertThat(hosts.shellAs("alice", HEAD, ON_WORKER + greedy).exited(1).output())
                .contains("Out Of Memory");
    }

    @Test
    @Order(8)
    void afterARebootOfEverythingTheClusterWorksUnaided() throws IOException {
        play(REBOOT_ALL);
        asAlice("timeout 300 sh -c 'until scontrol ping; do sleep 2; done'");
        assertThat(asAlice("srun --quiet --immediate=300 -N2 cat note").lines())
                .containsExactly("written on node01", "written on node01");
        assertSharesAreMountedOverTheStorageNetwork();
        assertPodmanRunsInAJob();
        assertOnlyTheDeploymentAccountGetsIntoTheWorker();
        for (String host : List.of(HEAD, WORKER)) {
            assertThat(output("root", host, "ufw status")).startsWith("Status: active");
            assertThat(output("root", host, "systemctl --failed --no-legend")).isEmpty();
        }
    }

    @Test
    @Order(9)
    void aSecondRunChangesNothing() {
        Cluster.Run run = site();
        assertThat(run.recap().values())
                .as(run.output())
                .extracting(Cluster.Recap::changed)
                .containsExactly(0, 0);
    }

    @Test
    @Order(10)
    void aRollingRebootWaitsForAJobAndReturnsEveryNode() {
        String boot = "cat " + BootId.PATH;
        List<String> before = List.of(output("root", HEAD, boot), output("root", WORKER, boot));
        String job = asAlice("sbatch --parsable -o /dev/null -w node02"
                + " --wrap 'touch begun; until ls | grep -qx enough; do sleep 2; done; cat " + BootId.PATH
                + " >ended'");
        asAlice("timeout 120 sh -c 'until [ -e begun ]; do sleep 1; done'");
        for (String host : List.of(HEAD, WORKER)) output("root", host, "touch /boot/vmlinuz-*");

        CompletableFuture<Cluster.Run> run = CompletableFuture.supplyAsync(() -> bundled("reboot"));
        asAlice("timeout 300 sh -c 'until sinfo -h -R | grep -q rebooting; do sleep 2; done'; sleep 20; touch enough");

        assertThat(run.join().succeeded().output()).contains("Wait for the jobs " + job + " (alice)");
        assertThat(asAlice("cat ended")).isEqualTo(before.get(1));
        assertThat(List.of(output("root", HEAD, boot), output("root", WORKER, boot)))
                .doesNotContainAnyElementsOf(before);
        assertThat(asAlice("srun --quiet --immediate=300 -N2 uname -n").lines())
                .containsExactlyInAnyOrder(HEAD, WORKER);
        bundled("reboot").changedNothing();
    }

    @Test
    @Order(11)
    void theDoctorFindsAClockASlurmOnNfsAndAHungShare() {
        assertThat(bundled("doctor").succeeded().output()).contains("No finding.");
        output("root", HEAD, "mkdir -p /opt/slurm/sbin; cp /usr/sbin/slurmd /opt/slurm/sbin/");
        output("root", WORKER, """
                printf '[Service]\\nExecStart=\\nExecStart=/opt/slurm/sbin/slurmd --systemd\\n' >/etc/systemd/system/slurmd.service.d/nfs.conf
                systemctl daemon-reload; systemctl restart slurmd
                systemctl stop chrony; date -s '+2 minutes'""");
        assertThat(bundled("doctor").exited(2).output())
                .contains("clock: node02", "Slurm on a network mount: node02", "198.19.0.11:/opt");

        output("root", HEAD, "systemctl stop nfs-server");
        assertThat(bundled("doctor", "-e", "ansible_user=root").exited(2).output())
                .contains("hung mount: node02", "/scratch does not answer");
    }

    private void assertSharesAreMountedOverTheStorageNetwork() {
        assertThat(output("root", WORKER, "findmnt -rn -t nfs4 -o TARGET,SOURCE")
                        .lines())
                .containsExactlyInAnyOrderElementsOf(Stream.of("/home", "/opt", "/scratch", "/clusterfs")
                        .map(path -> path + " 198.19.0.11:" + path)
                        .toList());
    }

    private void assertOnlyTheDeploymentAccountGetsIntoTheWorker() {
        assertThat(hosts.shellAs("alice", WORKER, "true").exited(255).output()).contains("you have no active jobs");
        assertThat(output("admin", WORKER, "sudo id -un")).isEqualTo("root");
    }

    private void assertPodmanRunsInAJob() {
        String run = "podman --log-level=error run --rm localhost/small /bin/sh -c 'echo process $$'";
        assertThat(asAlice(ON_WORKER + run)).isEqualTo("process 1");
    }

    private Cluster.Run site() {
        return bundled("site").succeeded();
    }

    private Cluster.Run bundled(String playbook, String... flags) {
        return hosts.play("playbooks/" + playbook + ".yml", inventory, flags);
    }

    private Cluster.Run play(String playbook) throws IOException {
        Path file = Files.writeString(folder.resolve("play.yml"), playbook);
        return hosts.hpcplay(file.toString(), "-i", inventory.toString()).succeeded();
    }

    /** Runs shell text on the login node. */
    private String asAlice(String script) {
        return output("alice", HEAD, script);
    }

    private String output(String user, String host, String script) {
        return hosts.shellAs(user, host, script).succeeded().output().strip();
    }
}
