package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.system.BootId;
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

/**
 * Upgrades a Debian 12 cluster with accounting, in order, while a job runs. {@code -Dslurm.packages=FOLDER} names .deb
 * files of a later release. Without it, the lab's own Slurm stands in under a later revision.
 */
@Tag("lab")
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeIT {
    private static final List<String> NODES = List.of("node01", "node02", "node03", "node04");
    private static final String GROUPS =
            "[head]\nnode01\n[accounting]\nnode04\n[login]\nnode04\n[workers]\nnode[02:03]\n";
    private static final String VERSION = "dpkg-query --show '--showformat=${Version}' slurm-client";

    private static final String EMPTY_PACKAGES = """
            for name in linux-image-lab lab-tool; do
              mkdir -p tree/DEBIAN
              printf 'Package: %%s\\nVersion: %s\\nArchitecture: all\\nDescription: empty\\nMaintainer: Nobody <nobody@example.org>\\n' $name >tree/DEBIAN/control
              dpkg-deb --build tree . >/dev/null; rm -r tree
            done""";

    private LiveLab lab;
    private String ended;
    private String running;
    private String queued;
    private String next;

    @BeforeAll
    void build(@TempDir Path folder) {
        lab = LiveLab.up("upgrade", Cluster.DEBIAN_12, folder, NODES.toArray(String[]::new));
        lab.groups(GROUPS);
        lab.settings("lmod_enabled: false");
        lab.play("site").succeeded();
        ended = lab.runOn("node03");
        lab.finish(ended, "node03");
        running = lab.runOn("node02");
        queued = lab.submit("-w node02 --dependency=afterok:" + running);
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    private List<String> onAll(String script) {
        return NODES.stream().map(node -> lab.root(node, script)).toList();
    }

    @Test
    @Order(1)
    void aJumpThatIsTooFarIsRefusedWithItsSteppingStones() {
        lab.offer("far", LiveLab.slurmCalled("24.11.5-1"), NODES);
        List<String> before = onAll(VERSION);

        for (String[] flags : List.of(new String[] {"--check"}, new String[0])) {
            assertThat(lab.play("upgrade", flags).exited(2).output())
                    .contains("has Slurm 22.05.8, and 24.11.5 is too far ahead", "go through 23.02 or 23.11 first");
        }
        lab.play("site").changedNothing();

        assertThat(onAll(VERSION)).isEqualTo(before);
    }

    @Test
    @Order(2)
    void aRunThatStopsHalfwayLeavesTheClusterAtWork() {
        String own = System.getProperty("slurm.packages", "");
        lab.offer("next", own.isEmpty() ? LiveLab.slurmCalled("22.05.8-9") : "cp " + own + "/*.deb .", NODES);
        next = lab.root("node01", "sed -n '/^Package: slurmd$/,/^$/s/^Version: //p' /srv/shared/next/Packages");
        assertThat(lab.dryRun(NODES, "upgrade", "-e", "upgrade_slurm_version=" + next))
                .contains(" to " + next);

        assertThat(upgradedDespiteAFailureOn("node01", "slurmctld")).containsExactly("node04");
        assertThat(upgradedDespiteAFailureOn("node03", "slurmd")).containsExactly("node01", "node02", "node04");

        assertThat(lab.root("node01", "scontrol show config")).containsPattern("SlurmdTimeout += 65000");
        assertThat(lab.project().path("backups")).isNotEmptyDirectory();
        lab.assertStillRuns(running);
    }

    private Stream<String> upgradedDespiteAFailureOn(String broken, String daemon) {
        lab.root(broken, "echo 'DPkg::Pre-Invoke {\"false\";};' >/etc/apt/apt.conf.d/broken");
        lab.play("upgrade", "-e", "upgrade_slurm_version=" + next).exited(2);
        lab.root(broken, "rm /etc/apt/apt.conf.d/broken && systemctl is-active " + daemon);
        return NODES.stream().filter(node -> lab.root(node, VERSION).equals(next));
    }

    @Test
    @Order(3)
    void theNextRunFinishesWithTheQueueAndTheHistory() {
        lab.play("upgrade", "-e", "upgrade_slurm_version=" + next).succeeded();

        assertThat(onAll(VERSION)).containsOnly(next);
        assertThat(lab.root("node01", "scontrol show config; sinfo -h -N -o 'runs %v %t'"))
                .containsPattern("SlurmdTimeout += 300")
                .containsPattern("SLURM_VERSION += " + next.split("-", 2)[0])
                .contains("runs " + next.split("-", 2)[0] + " idle");
        lab.assertStillRuns(running);
        assertThat(lab.root("node04", "squeue -h -o %T -j " + queued + "; sacct -nPX -a -o state -j " + ended))
                .isEqualTo("PENDING\nCOMPLETED");
        assertThat(lab.hosts().hpcplay("rollback", "last", "--yes").exited(1).output())
                .contains("It upgraded Slurm");
        lab.play("site").changedNothing();
        lab.play("upgrade", "-e", "upgrade_slurm=false").changedNothing();
    }

    @Test
    @Order(4)
    void aKernelWaitsForTheNodesJobsAndSlurmStaysPut() {
        lab.offer("one", EMPTY_PACKAGES.formatted("1"), NODES);
        lab.root("node02", "apt-get -qq update && apt-get install -y linux-image-lab");
        lab.root("node03", "apt-get -qq update && apt-get install -y lab-tool");
        lab.offer("two", EMPTY_PACKAGES.formatted("2"), NODES);
        List<String> boots = onAll("cat " + BootId.PATH);
        String kernel = "dpkg-query --show '--showformat=${Version}' linux-image-lab";

        CompletableFuture<Cluster.Run> run = lab.start("upgrade", "-e", "upgrade_slurm=false");
        lab.await("sinfo -h -R -o '%N %E' | grep -qx 'node02 hpcplay: rebooting'");
        assertThat(lab.root("node02", kernel)).isEqualTo("1");
        lab.finish(running, "node02");
        run.join().succeeded();

        assertThat(lab.root("node02", kernel)).isEqualTo("2");
        assertThat(lab.root("node03", kernel.replace("linux-image-lab", "lab-tool")))
                .isEqualTo("2");
        assertThat(onAll("cat " + BootId.PATH).stream().map(boots::contains)).containsExactly(true, false, true, true);
        assertThat(onAll(VERSION)).containsOnly(next);
        lab.finish(queued, "node02");
        assertThat(lab.play("doctor").succeeded().output()).contains("No finding.");
    }
}
