package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The life of a cluster's shares, which in containers are binds of one folder. */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SharesIT {
    private static final String SITE = "playbooks/site.yml";
    private static final String MOVE = "playbooks/move-to-shares.yml";
    private static final String HOME = "{path: /home, source: /srv/shared/home, type: none, options: bind}";
    private static final String OPT = "{path: /opt, source: /srv/shared/opt}";
    private static final String SCRATCH = "{path: /scratch, source: /srv/shared/scratch}";
    private static final String OTHER_KEY = "ssh-ed25519 AAAA other";

    @TempDir
    static Path folder;

    private static SlurmLab lab;

    @BeforeAll
    static void boot() {
        lab = SlurmLab.up("shares", Cluster.DEBIAN_13, folder);
        lab.root("node01", "echo one >~admin/.bash_history");
        lab.root(
                "node02",
                "cd ~admin; echo two >.bash_history; echo notes >notes; echo " + OTHER_KEY + " >>.ssh/authorized_keys");
        lab.root("node03", "usermod -u 1001 admin; echo apart >~admin/notes; mkdir -p /opt/only/folders");
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void aDryRunTouchesNothing() {
        List<String> before = lab.files();
        assertThat(run(SITE, List.of(HOME, SCRATCH), "--dry-run").succeeded().output())
                .contains("carry /home/admin over", "+/srv/shared/scratch /scratch none bind");
        assertThat(lab.files()).isEqualTo(before);
        assertThat(lab.root("node01", "ls -A /srv/shared")).isEmpty();
    }

    @Test
    @Order(2)
    void aShareThatWouldLockTheAccountOutIsUnmountedAgain() {
        lab.root("node01", "mkdir /srv/shared/home; install -d -m 777 -o admin /srv/shared/home/admin");
        assertThat(run(SITE, List.of(HOME), "--limit", "node01").exited(2).output())
                .contains("a new login fails");
        assertThat(lab.user("node01", "cat /etc/fstab /proc/mounts")).doesNotContain(" /home ");
        lab.root("node01", "rm -r /srv/shared/home");
    }

    @Test
    @Order(3)
    void freshHostsNeedNoSettingThoughTheirAccountsDiffer() {
        lab.root("node01", "mkdir /srv/shared/home; install -d -m 700 -o admin /srv/shared/home/admin");
        assertThat(run(SITE, List.of(HOME, SCRATCH)).succeeded().output()).contains("its uid is 1001 here");
        assertThat(lab.user("node01", "cat notes .bash_history* .ssh/authorized_keys"))
                .contains("notes", "one", "two", OTHER_KEY);
        assertThat(lab.user("node03", "pwd; cat notes")).isEqualTo("/var/local/home/admin\napart");
        assertThat(lab.onAll("findmnt -no TARGET /scratch; stat -c %a /scratch"))
                .containsOnly("/scratch\n1777");
        run(SITE, List.of(HOME, SCRATCH)).changedNothing();
    }

    @Test
    @Order(4)
    void dataStopsTheRunUntilItIsMoved() {
        List<String> all = List.of(HOME, SCRATCH, OPT);
        lab.root(
                "node02",
                "mkdir /opt/app; echo two >/opt/app/conf; install -o 2000 -m 600 /etc/hostname /opt/app/private");
        lab.root(
                "node03",
                "mkdir /opt/app; echo three >/opt/app/conf; systemd-run --unit user --working-directory /opt/app sleep 600");
        List<String> before = lab.files();
        assertThat(run(SITE, all).exited(2).output()).contains("On node[02-03], mounting /opt would hide /opt/app");
        assertThat(run(MOVE, all).exited(2).output()).contains("On node03, files that must go to the share are in use");
        lab.root("node03", "systemctl stop user");
        assertThat(run(MOVE, all).exited(2).output()).contains("/opt/app/conf differs on node02 and node03");
        run(MOVE, all, "-e", "shared_storage_keep_both=true", "--dry-run").succeeded();
        assertThat(lab.files()).isEqualTo(before);

        lab.user("node02", "sbatch -w node02 -o /dev/null --wrap 'touch started; sleep 600'");
        awaitAsUser("node02", "test -e started");
        assertThat(run(MOVE, all, "-e", "shared_storage_keep_both=true")
                        .exited(2)
                        .output())
                .contains("Jobs run on node02");
        lab.user("node02", "scancel --me");
        awaitAsUser("node02", "! squeue -h | grep .");

        lab.root("node03", "mkdir -p /var/lib/hpcplay; ln -s /no/where /var/lib/hpcplay/move-started");
        run(MOVE, all, "-e", "shared_storage_keep_both=true").exited(2);
        assertThat(drained()).containsExactly("node03 hpcplay: moving data to the shares");
        lab.root("node03", "rm /var/lib/hpcplay/move-started");

        run(MOVE, all, "-e", "shared_storage_keep_both=true").succeeded();
        assertThat(lab.root("node01", "cat /opt/app/conf*; stat -c '%u %a' /opt/app/private")
                        .lines())
                .containsExactlyInAnyOrder("two", "three", "2000 600");
        assertThat(drained()).isEmpty();
        // A resumed node is "idle*" until the controller has pinged it.
        awaitAsUser("node01", "test $(sinfo -ho %T) = idle");
        assertThat(lab.root("node03", "cat /opt.before-move-*/app/conf")).isEqualTo("three");
        run(SITE, all).changedNothing();
    }

    @Test
    @Order(5)
    void slurmdWaitsAtBootForALateServerAndOutlivesItsLoss() {
        lab.root("node01", "mv /srv/shared/home /srv/shared/late; touch /srv/shared/home");
        String boot = lab.root("node02", "cat /proc/sys/kernel/random/boot_id");
        lab.hosts().shellAsRoot("node02", "systemctl reboot");
        String waiting = "! grep -q " + boot
                + " /proc/sys/kernel/random/boot_id && sudo journalctl -b -u hpcplay-shares | grep Waiting";
        awaitAsUser("node02", waiting);
        assertThat(lab.user("node02", "systemctl is-active slurmd; cat .ssh/authorized_keys"))
                .contains("inactive", OTHER_KEY);

        lab.root("node01", "rm /srv/shared/home; mv /srv/shared/late /srv/shared/home");
        awaitAsUser("node02", "systemctl is-active slurmd");
        assertThat(lab.user("node02", "srun -w node02 cat .bash_history*")).contains("one", "two");
        assertThat(lab.root("node02", "systemctl stop scratch.mount; systemctl is-active slurmd"))
                .isEqualTo("active");
    }

    @Test
    @Order(6)
    void whatWasDeletedOnTheShareStaysDeleted() {
        lab.root("node02", "rm ~admin/notes; umount --lazy /home");
        run(SITE, List.of(HOME, SCRATCH, OPT)).succeeded();
        assertThat(lab.user("node02", "ls -A")).contains("started").doesNotContain("notes");
    }

    @Test
    @Order(7)
    void aWorkerTakesNoJobsWhileANewShareFailsToMount() {
        List<String> all = List.of(HOME, SCRATCH, OPT, "{path: /data, source: none, type: tmpfs, options: size=bad}");
        run(SITE, all, "--limit", "node01", "-e", "health_check_enabled=false").exited(2);
        assertThat(drained()).containsExactly("node01 hpcplay: a share is not mounted");
        assertThat(run(SITE, all).exited(2).output()).contains("The shares are not ready on node02");
        assertThat(drained())
                .containsExactly(
                        "node01 hpcplay: a share is not mounted",
                        "node02 health check: /data is not mounted",
                        "node03 health check: /data is not mounted");
    }

    @Test
    @Order(8)
    void removingDeadSharesReturnsTheWorkersToService() {
        waitInVainFor("opt");
        lab.root("node02", "systemctl stop slurmd; systemctl start --no-block slurmd");
        run(SITE, List.of(HOME, SCRATCH)).succeeded();
        assertThat(drained()).isEmpty();
        lab.assertJobRunsOnAllNodes();
    }

    @Test
    @Order(9)
    void removingTheEntriesUnmountsWhatIsNotInUse() {
        waitInVainFor("scratch");
        lab.root("node01", "echo newest >>~admin/.ssh/authorized_keys");
        lab.root("node03", "systemd-run --unit user --working-directory /scratch sleep 600");
        assertThat(run(SITE, List.of()).succeeded().output()).contains("On node03, /scratch is in use");
        assertThat(lab.onAll("cat /etc/fstab; grep -E ' /(home|opt) ' /proc/mounts; systemctl cat slurmd"))
                .noneMatch(text ->
                        text.contains("/srv/shared") || text.contains(" /home ") || text.contains("hpcplay-shares"));
        assertThat(lab.user("node02", "cat .ssh/authorized_keys /srv/shared/opt/app/conf*"))
                .contains("newest", "three");
        assertThat(lab.root("node02", "systemctl show --value --property ActiveState hpcplay-shares"))
                .isEqualTo("inactive");
        run(SITE, List.of()).changedNothing();
    }

    /** Leaves node02 as after a boot without that share's server. */
    private static void waitInVainFor(String share) {
        lab.root(
                "node02",
                "umount /%s && systemctl mask --runtime %1$s.mount && systemctl start --no-block hpcplay-shares"
                        .formatted(share));
        awaitAsUser("node02", "sudo journalctl -n 5 -u hpcplay-shares | grep 'Waiting for /" + share + "'");
    }

    private static List<String> drained() {
        return lab.root("node01", "sinfo -hN -t drain -o '%N %E' | sort -u")
                .lines()
                .toList();
    }

    private static void awaitAsUser(String node, String test) {
        Instant end = Instant.now().plus(Duration.ofMinutes(3));
        while (lab.hosts().shell(node, "sleep 0.5; " + test).status() != 0) {
            assertThat(Instant.now()).as(test).isBefore(end);
        }
    }

    private static Cluster.Run run(String playbook, List<String> shares, String... options) {
        Stream<String> first = Stream.of(
                playbook,
                "-i",
                lab.inventory().toString(),
                "-e",
                "{time_sync_enabled: false, cluster_shares: " + shares + "}");
        return lab.hosts().hpcplay(Stream.concat(first, Stream.of(options)).toArray(String[]::new));
    }
}
