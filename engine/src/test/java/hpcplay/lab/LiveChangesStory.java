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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes to a cluster, in order, while one job runs on node02 from the first to the last. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class LiveChangesStory {
    private static final List<String> NODES = List.of("node01", "node02", "node03", "node04");
    private static final String VERSION = "dpkg-query --show '--showformat=${Version}' slurmd";

    private final String suite;
    private LiveLab lab;
    private String firstJob;

    LiveChangesStory(String suite) {
        this.suite = suite;
    }

    @BeforeAll
    void build(@TempDir Path folder) {
        lab = LiveLab.up("live-" + suite, suite, folder, NODES.toArray(String[]::new));
        workers("node02\nnode03");
        lab.settings("lmod_enabled: false");
        lab.play("site").succeeded();
        firstJob = lab.runOn("node02");
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    private void workers(String names) {
        lab.groups("[head]\nnode01\n[workers]\n" + names + "\n");
    }

    @Test
    @Order(1)
    void aNewNodeGetsTheClustersVersionOrARefusal() {
        String version = lab.root("node02", VERSION);
        lab.offer("later", LiveLab.slurmCalled("26.05.1-1"), NODES);
        workers("node[02:04]");
        lab.root("node04", """
                mkdir /srv/part; cd /srv/part; ln -s ../repo/*.deb .
                awk -v RS= -v ORS='\\n\\n' '!/^Package: [^\\n]*slurm/' ../repo/Packages >Packages
                sed -i s/repo/part/ /etc/apt/sources.list""");
        assertThat(lab.play("site").exited(2).output())
                .contains("node04 needs Slurm in version " + version + ", as the cluster has", "offer 26.05.1-1");

        lab.root("node04", "sed -i s/part/repo/ /etc/apt/sources.list");
        lab.play("site").succeeded();

        assertThat(Stream.of("node02", "node04").map(node -> lab.root(node, VERSION)))
                .containsOnly(version);
        lab.assertTakesJobs("node04");
    }

    @Test
    @Order(2)
    void whatWouldKillTheJobIsRefusedBeforeAnyChange() {
        String before = lab.root("node01", SlurmLab.FINGERPRINT);
        workers("node[03:04]");
        assertThat(lab.play("site").exited(2).output())
                .contains("dropping node02 would kill the jobs " + firstJob + " (nobody)", "remove-node.yml");
        workers("node[02:04]");
        assertThat(lab.play("site", "-e", "{slurm_partitions: [{name: other}]}")
                        .exited(2)
                        .output())
                .contains("dropping the partition batch would kill the jobs " + firstJob);
        assertThat(lab.root("node01", SlurmLab.FINGERPRINT)).isEqualTo(before);
    }

    @Test
    @Order(3)
    void aPartitionChanges() {
        lab.settings("""
                lmod_enabled: false
                slurm_partitions:
                  - {name: batch, max_time: "2-00:00:00"}
                  - {name: shared, nodes: "workers", settings: {OverSubscribe: "FORCE:2"}}""");
        lab.play("site").succeeded();
        assertThat(lab.root("node01", "sinfo -h -o '%P %l %h'").lines())
                .containsExactly("batch* 2-00:00:00 NO", "shared infinite FORCE:2");
    }

    @ParameterizedTest
    @Order(4)
    @CsvSource({"SchedulerType, sched/missing, slurmctld", "TaskPlugin, task/missing, slurmd"})
    void aValueThatADaemonCannotStartWithIsNamedAndTakenBack(String key, String value, String daemon) {
        String good = lab.root("node01", "cat /etc/slurm/slurm.conf");

        Cluster.Run run = lab.play("site", "-e", "{slurm_conf: {%s: %s}}".formatted(key, value));

        assertThat(run.exited(2).output())
                .contains(
                        daemon + " does not work with this change", "+ " + key + "=" + value, "controller runs on it");
        assertThat(NODES.stream().map(node -> lab.root(node, "cat /etc/slurm/slurm.conf")))
                .containsOnly(good);
        lab.assertTakesJobs("node03");
        lab.assertStillRuns(firstJob);
    }

    @Test
    @Order(5)
    void theMungeKeyIsReplacedEverywhereOrNowhere() {
        String digest = "sha256sum /etc/munge/munge.key";
        String old = lab.root("node01", digest);
        assertThat(lab.play("rotate-munge-key", "--limit", "!node02").exited(2).output())
                .contains("Jobs run on node02, which this run does not reach");
        lab.dryRun(NODES.subList(0, 2), "rotate-munge-key");
        // As a run leaves it that is killed halfway.
        lab.root("node01", "systemctl stop slurmctld");
        lab.root("node03", "head -c 64 /dev/urandom >/etc/munge/munge.key; systemctl restart munge");

        String output =
                lab.play("rotate-munge-key", "-vv", "--diff").succeeded().output();

        assertThat(output).doesNotContain(lab.root("node01", "head -c 40 /etc/munge/munge.key"));
        assertThat(NODES.stream().map(node -> lab.root(node, digest)).distinct())
                .hasSize(1)
                .doesNotContain(old);
        lab.assertTakesJobs("node03");
        lab.play("site").changedNothing();
    }

    @Test
    @Order(6)
    void aRebootWaitsForItsNodesJobAndLeavesAnAdministratorsDrain() {
        String boot = "cat " + BootId.PATH;
        List<String> before = NODES.stream().map(node -> lab.root(node, boot)).toList();
        String job = lab.runOn("node03");
        lab.root("node01", "scontrol update nodename=node04 state=drain reason='bad fan'");
        Stream.of("node03", "node04").forEach(node -> lab.root(node, "touch /run/reboot-required"));
        assertThat(lab.dryRun(List.of("node03"), "reboot")).contains(job + " (nobody)");
        assertThat(lab.play("reboot", "-e", "maintenance_wait_hours=0")
                        .exited(2)
                        .output())
                .contains("node03 stays drained");

        CompletableFuture<Cluster.Run> run = lab.start("reboot");
        lab.await("pgrep -x sleep -a | grep -q 'sleep 2'");
        assertThat(lab.root("node03", boot)).isEqualTo(before.get(2));
        lab.finish(job, "node03");
        run.join().succeeded();

        assertThat(NODES.stream().map(node -> before.contains(lab.root(node, boot))))
                .containsExactly(true, true, false, false);
        lab.assertTakesJobs("node03");
        assertThat(lab.root("node01", "sinfo -h -R -o '%N %E'")).isEqualTo("node04 bad fan");
        lab.play("reboot").changedNothing();
        lab.root("node01", "scontrol update nodename=node04 state=resume");
    }

    @Test
    @Order(7)
    void rebootsStopAtTheFirstNodeThatDoesNotComeBack() {
        lab.root("node03", "touch /run/reboot-required; echo SLURMD_OPTIONS=-Nstranger >/etc/default/slurmd");
        lab.root("node04", "touch /run/reboot-required");

        assertThat(lab.play("reboot", "-e", "slurm_wait_seconds=4").exited(2).output())
                .contains("node03 is up, but slurmd does not run");

        lab.root("node04", "rm /run/reboot-required");
        lab.root("node03", ": >/etc/default/slurmd; systemctl start slurmd");
        assertThat(lab.root("node01", "sinfo -h -R -o '%N %E'")).isEqualTo("node03 hpcplay: rebooting");
        lab.play("reboot").succeeded();
        lab.assertTakesJobs("node03");
    }

    @Test
    @Order(8)
    void aNodeLeavesOnceItsJobHasEnded() {
        String job = lab.runOn("node03");
        assertThat(lab.play("remove-node", "-e", "node=node01").exited(2).output())
                .contains("Cannot remove node01");
        assertThat(lab.dryRun(List.of("node01", "node03"), "remove-node", "-e", "node=node03"))
                .contains(job + " (nobody)", "+NodeName=node[02,04]");

        CompletableFuture<Cluster.Run> run = lab.start("remove-node", "-e", "node=node03");
        lab.await("sinfo -h -R -o %E | grep -q leaving");
        lab.root("node03", "test -e /etc/munge/munge.key; touch /tmp/end-" + job);
        run.join().succeeded();

        assertThat(lab.root("node01", "sinfo -h -p batch -o %N; grep -c node03 /etc/hosts || :"))
                .isEqualTo("node[02,04]\n0");
        assertThat(lab.root("node03", "ls /etc/munge; systemctl is-active slurmd munge || :"))
                .isEqualTo("inactive\ninactive");
        lab.play("remove-node", "-e", "node=node03").changedNothing();
        workers("node02\nnode04");
        lab.play("site").changedNothing();
    }

    @Test
    @Order(9)
    void theDoctorFindsNothingAndTheFirstJobCompletes() {
        assertThat(lab.play("doctor").succeeded().output()).contains("No finding.");
        lab.finish(firstJob, "node02");
    }

    @Test
    @Order(10)
    void aDeadNodeLeavesToo() {
        lab.root("node04", "systemctl stop ssh.socket ssh.service");
        assertThat(lab.play("remove-node", "-e", "node=node04").succeeded().output())
                .contains("node04 cannot be reached, and so keeps the munge key");
        assertThat(lab.root("node01", "sinfo -h -p batch -o %N")).isEqualTo("node02");
    }
}
