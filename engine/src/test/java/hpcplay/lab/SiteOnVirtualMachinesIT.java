package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            [workers]
            node[01:02]
            """;

    private static final String HYBRID_CGROUPS = """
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

    private Path folder;
    private Path inventory;
    private Cluster hosts;

    @BeforeAll
    void boot(@TempDir Path folder) {
        this.folder = folder;
        hosts = Cluster.virtualMachines("site", HEAD, WORKER);
        inventory = hosts.inventory(folder, GROUPS);
    }

    @AfterAll
    void shutDown() {
        hosts.close();
    }

    @Test
    @Order(1)
    void grubAndARebootPutTheArgumentsOnTheKernelsCommandLine() throws IOException {
        play(HYBRID_CGROUPS);
        assertThat(output("admin", WORKER, "cat /proc/cmdline"))
                .contains("systemd.unified_cgroup_hierarchy=0", "lab.note=a b", "console=ttyS0");
        assertThat(play(HYBRID_CGROUPS).recap(WORKER).changed()).isZero();
    }

    @Test
    @Order(2)
    void theSiteRebootsAWorkerThatCannotConfineJobs() {
        assertThat(output("admin", WORKER, "stat -f -c %T /sys/fs/cgroup/unified"))
                .isEqualTo("cgroup2fs");
        site("-e", "cluster_reboot=true");
        assertThat(output("admin", WORKER, "cat /proc/cmdline"))
                .contains("systemd.unified_cgroup_hierarchy=1")
                .doesNotContain("systemd.unified_cgroup_hierarchy=0");
        assertThat(output("admin", WORKER, "cat /sys/fs/cgroup/cgroup.controllers"))
                .contains("memory");
    }

    @Test
    @Order(3)
    void aJobOverItsMemoryLimitIsKilled() {
        String job = "srun --immediate=120 -w node02 --mem=%s dd if=/dev/zero of=/dev/null bs=300M count=1";
        output("admin", HEAD, job.formatted("400M"));
        assertThat(hosts.shell(HEAD, job.formatted("200M")).exited(1).output()).contains("Out Of Memory");
    }

    private Cluster.Run site(String... arguments) {
        return new SlurmLab(hosts, inventory).site(arguments).succeeded();
    }

    private Cluster.Run play(String playbook) throws IOException {
        Path file = Files.writeString(folder.resolve("play.yml"), playbook);
        return hosts.hpcplay(file.toString(), "-i", inventory.toString()).succeeded();
    }

    private String output(String user, String host, String script) {
        return hosts.shellAs(user, host, script).succeeded().output().strip();
    }
}
