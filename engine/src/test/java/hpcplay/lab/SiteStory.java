package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The life of one cluster under playbooks/site.yml, in order. Each step leaves it working. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class SiteStory {
    private static final String PARTITIONS = """
            {"slurm_partitions": [{"name": "short", "max_time": "30"},
                                  {"name": "long", "nodes": "workers:!head", "max_time": "2-00:00:00"}]}""";

    private final String suite;
    private final String slurmVersion;
    private SlurmLab lab;

    SiteStory(String suite, String slurmVersion) {
        this.suite = suite;
        this.slurmVersion = slurmVersion;
    }

    @BeforeAll
    void boot(@TempDir Path folder) {
        lab = SlurmLab.up("site-" + suite, suite, folder);
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void aDryRunOnBareHostsShowsSlurmConfAndTouchesNothing() {
        List<String> before = lab.files();
        assertThat(lab.site("--check", "--diff").succeeded().output())
                .contains(
                        "+SlurmctldHost=node01(198.18.0.11)",
                        "+NodeName=node[02-03] ",
                        slurmVersion + ", which is assumed");
        assertThat(lab.files()).isEqualTo(before);
    }

    @Test
    @Order(2)
    void whatCannotWorkIsRefusedBeforeAnyChange(@TempDir Path folder) throws IOException {
        lab.root(
                "node03",
                "cp /etc/os-release /root/; printf 'ID=gentoo\\nNAME=Gentoo\\nVERSION_ID=2.17\\n' >/etc/os-release");
        List<String> before = lab.files();
        assertThat(lab.site().exited(2).output()).contains("node03 runs Gentoo");
        assertThat(lab.files()).isEqualTo(before);
        lab.root("node03", "cat /root/os-release >/etc/os-release");

        before = lab.files();
        Path noWorkers = lab.hosts().inventory(folder, "[head]\nnode01\n");
        Path empty = Files.writeString(folder.resolve("empty"), "[head]\n[workers]\n");
        for (Path inventory : List.of(noWorkers, empty)) {
            assertThat(new SlurmLab(lab.hosts(), inventory).site().exited(2).output())
                    .contains("at least one in 'workers'");
        }
        assertThat(lab.site("-e", "cluster_name=Big").exited(2).output()).contains("'cluster_name' must be");
        assertThat(lab.site("-e", "munge_uid=1000").exited(2).output()).contains("id 1000 for munge is admin's");
        assertThat(lab.files()).isEqualTo(before);
    }

    @Test
    @Order(3)
    void oneRunBuildsTheClusterKeepsTheHeadsKeySecretAndKeepsOthersOut(@TempDir Path scripts) {
        String key = lab.root("node01", """
                { apt-get update && apt-get install -y munge; } >/dev/null 2>&1
                printf 'plumkey%.0s' $(seq 20) >/etc/munge/munge.key; sha256sum /etc/munge/munge.key""");
        CompletableFuture<Cluster.Run> first = CompletableFuture.supplyAsync(
                () -> lab.site("-vvvvvv", "--diff", "--save-scripts", scripts.toString()));
        lab.root("node01", "timeout 300 sh -c 'until [ -s /run/hpcplay-site.lock ]; do sleep 0.2; done'");
        Cluster.Run second = lab.site().exited(2);
        assertThat(second.output()).containsPattern("another run is at work here: \\S+@\\S+ \\(process \\d+, since ");
        assertThat(second.recap().values()).allMatch(recap -> recap.changed() == 0);

        String output = first.join().succeeded().output();
        assertThat(output).contains("Jobs are NOT confined", "No time synchronisation on node[01-03]");
        String marker = "plumkey|cGx1bWtl";
        assertThat(output).doesNotContainPattern(marker);
        String record = output.replaceFirst("(?s).*Recorded as run (\\S+) in (\\S+).*", "$2/runs/$1");
        lab.hosts().run("grep", "-rlE", marker, scripts.toString(), record).exited(1);
        lab.assertJobRunsOnAllNodes();
        assertThat(lab.onAll("sha256sum /etc/munge/munge.key")).containsOnly(key);
        assertThat(lab.onAll("id -u slurm; id -u munge; id -g munge")).containsOnly("64030\n64031\n64031");
        assertThat(lab.onAll("getent hosts node01 node03 | tr -s ' '"))
                .containsOnly("198.18.0.11 node01\n198.18.0.13 node03");
        assertThat(lab.onAll("cat /etc/slurm/slurm.conf"))
                .containsOnly(lab.root("node01", "cat /etc/slurm/slurm.conf"));
        assertThat(lab.root("node01", "chronyd -p")).contains("allow 198.18.0.12", "local stratum 10");
        assertThat(lab.root("node02", "chronyd -p")).contains("server 198.18.0.11");
    }

    @Test
    @Order(4)
    void aSecondRunChangesAndRestartsNothingAndADryRunShowsOnlyDrift() {
        List<String> starts = lab.daemonStarts();
        List<String> files = lab.files();
        lab.site().changedNothing();
        Cluster.Run dryRun = lab.site("--check", "--diff");
        dryRun.changedNothing();
        assertThat(dryRun.output()).doesNotContain("\n~ ", "\n+++ ");
        assertThat(lab.daemonStarts()).isEqualTo(starts);
        assertThat(lab.files()).isEqualTo(files);

        lab.root("node02", "sed -i s/MaxTime=INFINITE/MaxTime=5/ /etc/slurm/slurm.conf");
        Cluster.Run drift = lab.site("--dry-run", "--detailed-exit-code").exited(3);
        assertThat(drift.output()
                        .lines()
                        .filter(line -> line.matches("(on |--- |RUNNING|changed|may change).*"))
                        .map(line -> line.replaceAll(" \\*+$", "")))
                .containsSubsequence(
                        "changed: [node02]",
                        "on node02:",
                        "--- before: /etc/slurm/slurm.conf",
                        "RUNNING HANDLER [slurm_services : Reload slurmd]",
                        "changed: [node02]");
        assertThat(SlurmLab.NODES.stream().map(node -> drift.recap(node).changed()))
                .containsExactly(0, 2, 0);
        lab.site().succeeded();
    }

    @Test
    @Order(5)
    void oneRunRepairsAWorkersKeyAndSlurmConf() {
        lab.root(
                "node02",
                "head -c 64 /dev/urandom >/etc/munge/munge.key; systemctl restart munge; rm /etc/slurm/slurm.conf");
        Cluster.Run repair = lab.site().succeeded();
        assertThat(repair.recap("node03").changed()).isZero();
        lab.assertJobRunsOnAllNodes();

        lab.root("node01", "mv /etc/munge/munge.key /root/; : >/etc/munge/munge.key");
        assertThat(lab.site().exited(2).output()).contains("on the head has 0 bytes");
        lab.root("node01", "mv /root/munge.key /etc/munge/");
        lab.site().succeeded();
    }

    @Test
    @Order(6)
    void aPartitionChangeAndItsRollbackRestartNothingAndKeepJobsAndDrains() {
        String job = lab.user("node01", "sbatch --parsable -o /dev/null -t 20 -w node02 --wrap 'sleep 900'");
        lab.root("node01", "scontrol update nodename=node03 state=drain reason='bad fan'");
        List<String> starts = lab.daemonStarts();
        String keepingBatch = PARTITIONS.replace("short", "batch");
        assertThat(lab.site("-e", keepingBatch).succeeded().output()).contains("node03 is IDLE+DRAIN (bad fan)");
        assertThat(lab.user("node03", "sinfo -h -o '%P %l %N'").lines())
                .containsExactly("batch* 30:00 node[01-03]", "long 2-00:00:00 node[02-03]");
        assertThat(lab.daemonStarts()).isEqualTo(starts);

        lab.hosts().hpcplay("rollback", "last", "--yes").succeeded();
        assertThat(lab.user("node03", "sinfo -h -o '%P %l %N'")).isEqualTo("batch* infinite node[01-03]");
        assertThat(lab.daemonStarts()).isEqualTo(starts);
        lab.site().changedNothing();

        // Other node lines mean a restart before 24.11, and a reconfigure from then on.
        lab.site("-e", "slurm_memory_percent=90").succeeded();
        assertThat(lab.daemonStarts().equals(starts)).isEqualTo(slurmVersion.startsWith("24.11"));
        assertThat(lab.user("node01", "squeue -h -o %T -j " + job)).isEqualTo("RUNNING");
        assertThat(lab.user("node01", "sinfo -h -n node03 -o '%T %E'")).isEqualTo("drained bad fan");
        lab.root("node01", "scancel " + job + "; scontrol update nodename=node03 state=resume");
        lab.site().succeeded();
    }

    @Test
    @Order(7)
    void aRunThatStoppedAfterWritingSlurmConfIsFinishedByTheNext() {
        lab.onAll("sed -i 's/MaxTime=INFINITE/MaxTime=30/' /etc/slurm/slurm.conf");
        lab.site("-e", "{\"slurm_partitions\": [{\"name\": \"batch\", \"max_time\": 30}]}")
                .succeeded();
        assertThat(lab.user("node01", "sinfo -h -o %l")).isEqualTo("30:00");
        lab.site().succeeded();
    }

    @Test
    @Order(8)
    void aLimitedRunLosesNoNode() {
        String files = "cat /etc/slurm/slurm.conf /etc/hosts";
        List<String> before = lab.onAll(files);
        lab.root("node02", "rm /etc/slurm/slurm.conf");
        assertThat(lab.site("--limit", "node02").succeeded().output()).contains("as last seen: node[01,03]");
        assertThat(lab.site("--limit", "node02", "-e", PARTITIONS).exited(2).output())
                .contains("Run without --limit");
        assertThat(lab.onAll(files)).isEqualTo(before);

        assertThat(lab.site("--limit", "node01", "-e", PARTITIONS, "--check")
                        .succeeded()
                        .output())
                .contains("slurm.conf has changed, but not on node[02-03]");
    }

    @Test
    @Order(9)
    void aRejectedCredentialIsBlamedOnKeyOrClock() {
        lab.root("node02", """
                runuser -u munge -- mungekey -c -k /etc/munge/other.key
                echo OPTIONS=--key-file=/etc/munge/other.key >/etc/default/munge; systemctl restart munge""");
        // Containers share one clock, so this node's credentials are made to arrive too late instead.
        lab.root("node03", """
                printf '#!/bin/sh\\n/usr/bin/munge --ttl=1 "$@" && sleep 3\\n' >/usr/local/bin/munge
                chmod +x /usr/local/bin/munge""");
        Cluster.Run run = lab.site().exited(2);
        assertThat(run.output())
                .containsPattern("node02 and the head .* KEYS differ")
                .containsPattern("node03 and the head .* CLOCKS differ");
        assertThat(run.recap("node01").failed()).isZero();
        // The controller may have given the node up meanwhile, and would take minutes to try it again.
        lab.root("node02", ": >/etc/default/munge; systemctl restart munge; systemctl restart slurmd");
        lab.root("node03", "rm /usr/local/bin/munge");
    }

    @Test
    @Order(10)
    void aKeyThatSlurmRejectsIsNamedAndNeverWritten() {
        assertThat(lab.site("-e", "{\"slurm_conf\": {\"MaxArraySise\": 5}}")
                        .exited(2)
                        .output())
                .contains("unrecognized key: MaxArraySise");
        lab.assertJobRunsOnAllNodes();
    }

    @Test
    @Order(11)
    void aDaemonThatWillNotStartFailsItsHostWithItsLog() {
        lab.root("node03", "systemctl stop slurmd; echo SLURMD_OPTIONS=-Nstranger >/etc/default/slurmd");
        Cluster.Run run = lab.site().exited(2);
        assertThat(run.output())
                .contains("slurmd on node03 does not start")
                .containsPattern("(fatal|error): .*(stranger|NodeName)");
        assertThat(run.recap("node02").failed()).isZero();
        lab.root("node03", ": >/etc/default/slurmd");
        lab.site().succeeded();
        lab.assertJobRunsOnAllNodes();
    }

    @Test
    @Order(12)
    void theHeadServesTimeWhereChronyCanRun() {
        // With -x chrony leaves alone the clock, which is this machine's.
        lab.onAll("""
                mkdir /etc/systemd/system/chrony.service.d; cd /etc/systemd/system/chrony.service.d
                printf '[Unit]\\nConditionCapability=\\n' >lab.conf; echo DAEMON_OPTS=-x >/etc/default/chrony
                rm /etc/chrony/conf.d/cluster.conf; systemctl daemon-reload; systemctl start chrony""");
        assertThat(lab.site().succeeded().output()).doesNotContain("No time synchronisation");
        assertThat(lab.root("node03", "chronyc -n sources")).contains("^* 198.18.0.11");
        lab.site().changedNothing();
    }

    @Test
    @Order(13)
    void aHeadThatLeavesTheWorkersLosesItsSlurmd(@TempDir Path folder) {
        Path inventory = lab.hosts().inventory(folder, "[head]\nnode01\n[workers]\nnode[02:03]\n");
        new SlurmLab(lab.hosts(), inventory).site().succeeded();
        assertThat(lab.user("node01", "sinfo -h -o %N; systemctl is-active slurmd || :"))
                .isEqualTo("node[02-03]\ninactive");
        assertThat(lab.hosts().hpcplay("rollback", "last", "--yes").exited(1).output())
                .contains("It changed the cluster's nodes");
    }

    @Test
    @Order(14)
    void aDeadWorkerStaysInTheClusterAndStopsNobody() {
        lab.root("node03", "systemctl stop ssh.socket ssh.service");
        Cluster.Run run = lab.site("-e", PARTITIONS).exited(4);
        assertThat(run.output()).contains("as last seen: node03");
        assertThat(lab.user("node02", "sinfo -h -p long -o %N")).isEqualTo("node[02-03]");
    }
}
