package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A cluster with every switch on, built through its login node, and used from there by a declared user. */
@Tag("lab")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WholeClusterIT {
    private static final List<String> HOSTS = List.of("gate", "head", "w1", "w2");
    private static final Path FILES = Path.of("src/test/resources/whole-cluster");

    @TempDir
    static Path folder;

    private static BastionLab lab;
    private static String inventory;

    @BeforeAll
    static void boot() throws IOException {
        lab = BastionLab.up("whole", Cluster.DEBIAN_13, folder);
        lab.configureSsh("Host head w1 w2\n  ProxyJump gate");
        inventory = Files.readString(FILES.resolve("hosts"));
        String settings = Files.readString(FILES.resolve("settings.yml"));
        new Project(folder)
                .write(
                        "group_vars/all.yml",
                        settings + "lab_key: " + lab.hosts().publicKey() + "\n");
        lab.hosts().share(FILES.toAbsolutePath());
        lab.root("w2", "mknod /dev/nvidia0 c 1 3");
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void aDryRunOnBareHostsSucceedsAndTouchesNothing() throws IOException {
        assertThat(lab.bridge()
                        .shell("ip route get " + lab.hosts().address("head"))
                        .status())
                .isNotZero();
        List<String> before = onAll(SlurmLab.FINGERPRINT);
        assertThat(lab.site(inventory, "--dry-run").succeeded().output())
                .contains("+AccountingStorageType=accounting_storage/slurmdbd", "+PartitionName=interactive");
        assertThat(onAll(SlurmLab.FINGERPRINT)).isEqualTo(before);
    }

    @Test
    @Order(2)
    void aSecondRunChangesNothing() throws IOException {
        lab.site(inventory).succeeded();
        lab.site(inventory).changedNothing();
        lab.site(inventory, "--dry-run").changedNothing();
        assertThat(onAll("firewall-cmd --state 2>/dev/null || ufw status | head -n 1"))
                .containsExactly("Status: active", "running", "Status: active", "running");
        lab.root("gate", "! command -v slurmd");
    }

    @Test
    @Order(3)
    void aBatchJobLoadsAModuleIsRecordedAndSendsMail() {
        lab.root(
                "gate",
                "DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3-aiosmtpd &&"
                        + " systemd-run python3 -m aiosmtpd -n -l 0.0.0.0:2525 -c aiosmtpd.handlers.Mailbox /srv/mail");
        String job = alice("sbatch --parsable /srv/shared/whole-cluster/greet.job");
        await("sacct -nX -o state -j " + job + " | grep -q COMPLETED");
        assertThat(alice("cat greet-" + job + ".out")).isEqualTo("hello from w2");
        assertThat(alice("sacct -nXP -o user,account,partition,qos,timelimit,reqmem,nodelist -j " + job))
                .isEqualTo("alice|physics|batch|short|00:05:00|100M|w2");
        assertThat(lab.root("gate", "timeout 60 sh -c 'until cat /srv/mail/new/*; do sleep 1; done 2>/dev/null'"))
                .contains("X-RcptTo: alice@example.org", "Job_id=" + job, "COMPLETED");
    }

    @Test
    @Order(4)
    void limitsAndSharesAreInForce() {
        assertThat(lab.ssh("alice", "gate", "sbatch --qos=short --time=2:00:00 --wrap true")
                        .exited(1)
                        .output())
                .contains("QOSMaxWallDurationPerJobLimit");
        assertThat(alice("sshare -anP -o account,user,rawshares")
                        .replace(" ", "")
                        .lines())
                .contains("physics||30", "physics|alice|1", "teaching||5", "teaching|bob|1");
        assertThat(lab.ssh("alice", "w2", "true").exited(255).output()).contains("you have no active jobs");
    }

    @Test
    @Order(5)
    void aShellStartsAheadOfQueuedBatchJobs() {
        String everything = "sbatch --parsable -N2 --exclusive -o /dev/null --wrap ";
        alice(everything + "'until [ -e go ]; do sleep 1; done'");
        await("squeue -h -t running | grep -q .");
        String queued = alice(everything + "'sleep 600'");
        assertThat(alice("""
                        (until squeue -h -p interactive | grep -q .; do sleep 1; done; touch go) &
                        echo 'echo "on $SLURMD_NODENAME"; exit' | timeout 120 script -qec \\
                          'sinteractive --ntasks=1 --cpus-per-task=2 --mem=1g bash -il' /dev/null""")).containsPattern("on w[12]");
        alice("scancel " + queued);
        awaitEmptyQueue();
    }

    @Test
    @Order(6)
    void anMpiProgramSpansTwoNodes() {
        assertThat(alice("mpicc -o sum /srv/shared/whole-cluster/sum.c && timeout 120 srun -Q -N2 ./sum")
                        .lines())
                .containsExactlyInAnyOrder("w1 of 2", "w2 of 2");
    }

    @Test
    @Order(7)
    void aJobGetsAGpuOfItsTypeAndRunsPodman() {
        assertThat(alice("srun -Q --gres=gpu:pascal:1 printenv SLURMD_NODENAME CUDA_VISIBLE_DEVICES"))
                .isEqualTo("w2\n0");
        assertThat(alice("""
                        tar -C / -chf image.tar bin/sh $(ldd /bin/sh | grep -o '/[^ ]*' | cut -c2-)
                        srun -Q -w w2 podman import image.tar tiny >/dev/null 2>&1
                        srun -Q -w w2 podman run --rm tiny /bin/sh -c 'echo process $$'""")).isEqualTo("process 1");
    }

    @Test
    @Order(8)
    void prometheusHasDataForEveryNode() {
        assertThat(lab.root("head", "promtool query instant http://localhost:9090 node_load1"))
                .contains(
                        HOSTS.stream().map(host -> "instance=\"" + host + "\"").toList());
    }

    @Test
    @Order(9)
    void theBackupTakesOverFromAKilledPrimary() {
        String running = alice("sbatch --parsable -w w2 --wrap 'until [ -e end ]; do sleep 1; done; srun true'");
        await("squeue -h -t running | grep -q .");
        // A submission makes the controller save its state within 5 seconds. A start by backfill does not.
        alice("scancel $(sbatch --parsable --hold --wrap true)");
        lab.root("head", "sleep 6; systemctl kill --signal=KILL slurmctld; systemctl stop slurmctld");
        await("squeue >/dev/null 2>&1");
        String accepted = alice("touch end; sbatch --parsable -w w2 --wrap true");
        awaitEmptyQueue();
        assertThat(alice("scontrol ping || :")).contains("(primary) at head is DOWN", "(backup) at w1 is UP");
        await("[ $(sacct -nX -o state -j %s,%s | grep -c COMPLETED) = 2 ]".formatted(running, accepted));
    }

    private static String alice(String script) {
        return lab.ssh("alice", "gate", script).succeeded().output().strip();
    }

    private static void await(String condition) {
        alice("until " + condition + "; do ((SECONDS < 180)) || { sinfo -R; squeue; sacct; exit 1; }; sleep 1; done");
    }

    private static void awaitEmptyQueue() {
        await("queue=$(squeue -h) && [ -z \"$queue\" ]");
    }

    private static List<String> onAll(String script) {
        return HOSTS.stream().map(host -> lab.root(host, script)).toList();
    }
}
