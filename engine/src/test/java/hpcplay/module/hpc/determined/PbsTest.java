package hpcplay.module.hpc.determined;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The listings are laid out as display() in OpenPBS's qmgr.c and prt_node() in its pbsnodes.c print them. */
class PbsTest {
    private final Measured cluster = new Measured();

    private static String listing(String name) {
        return SourceFiles.read(Path.of("src/test/resources/pbs", name));
    }

    @BeforeEach
    void runPbs() {
        cluster.setup.put("scheduler", "pbs");
        cluster.admin
                .lacks("sinfo")
                .says("qstat", "")
                .says("pbs server", listing("server"))
                .says("pbs sched", listing("sched").replace("SCR", "RD"))
                .says("ngpus", listing("resource"))
                .says("pbsnodes", listing("nodes"));
        cluster.server
                .says("sched_config", listing("sched_config"))
                .says("hooks", listing("hook"))
                .says("cgroup hook", listing("pbs_cgroups.CF"));
        cluster.worker.lacks("slurmd").says("pbs", "pbs_version = 2021.1.2.20210921142233");
    }

    @Test
    void aReadyClusterPassesWithNoWordOfSlurm() {
        assertThat(cluster.shortfalls()).isEmpty();
        assertThat(Table.of(cluster.verdict()))
                .doesNotContain("Slurm")
                .containsPattern("PBS ngpus of a node +node\\[01,03] .* 4 +pass");
    }

    @Test
    void jobHistoryIsNeeded() {
        cluster.admin.says("pbs server", listing("server").replace("enable = True", "enable = False"));
        assertThat(cluster.row("PBS job history")).isEqualTo("fail: False");
        cluster.admin.says("pbs server", listing("server").replace("    job_history_enable = True\n", ""));
        assertThat(cluster.row("PBS job history")).isEqualTo("fail: unset");
    }

    @Test
    void ngpusIsNeededUnlessMasterYamlDoesWithout() {
        cluster.admin.says("ngpus", listing("resource").replace("hn", "h"));
        assertThat(cluster.row("PBS resource ngpus")).isEqualTo("fail: type long, flag h");
        cluster.admin.exits(
                "ngpus", 187, "qmgr obj=ngpus svr=default: Unknown resource\nqmgr: Error (15035) returned from server");
        cluster.server.says("sched_config", listing("sched_config").replace("\"ngpus, ", "\"ngpus_spare, "));
        cluster.admin.says("pbsnodes", listing("nodes").replaceAll(".*available.ngpus.*\n", ""));
        assertThat(cluster.shortfalls())
                .containsExactly("PBS resource ngpus fail", "PBS sched_config fail", "PBS ngpus of a node fail");
        cluster.manager("gres_supported", "False");
        assertThat(cluster.shortfalls()).hasSize(3).allMatch(row -> row.endsWith("warn"));
    }

    @Test
    void ngpusBelongsOnTheVnodes() {
        cluster.workers.remove("node03");
        cluster.admin.says(
                "pbsnodes",
                listing("nodes")
                        .replace("ncpus = 0\n     resources_available.Q", "ngpus = 4\n     resources_available.Q"));
        assertThat(cluster.row("PBS ngpus of a node")).isEqualTo("fail: set on the parent vnode");
    }

    @Test
    void whatIsAdvisedWarns() {
        cluster.admin
                .says("pbs sched", listing("sched"))
                .says("pbsnodes", listing("nodes").replaceFirst(".*accel_type.*\n", ""));
        cluster.server.says("hooks", listing("hook").replace("enabled = true", "enabled = false"));
        assertThat(cluster.shortfalls())
                .containsExactly(
                        "PBS queues warn", "PBS preemption warn", "PBS cgroup hook warn", "PBS accel_type warn");
        assertThat(cluster.row("PBS queues")).isEqualTo("warn: nodes differ in gpuQ");
    }

    @Test
    void theHookNeedsItsDevices() {
        cluster.server.says("cgroup hook", listing("pbs_cgroups.CF").replace("true,", "false,"));
        assertThat(cluster.row("PBS cgroup hook")).isEqualTo("warn: enabled, but without devices");
    }

    @Test
    void aJobThatWaitsIsNoFailureButARefusedOneIs() {
        cluster.jobs.exits("job", 124, "7.pbs01\nqsub: wait for job 7.pbs01 interrupted by signal 15");
        assertThat(cluster.row("Job")).startsWith("warn: not measured");
        cluster.jobs.exits("job", 159, "qsub: Unauthorized Request");
        assertThat(cluster.row("Job")).isEqualTo("fail: qsub: Unauthorized Request");
    }

    @Test
    void aServerThatIsDownLeavesItsSettingsUnmeasured() {
        cluster.admin.exits("qstat", 255, "Connection refused\nqstat: cannot connect to server pbs01 (errno=15010)");
        cluster.admin.hangs("pbs server");
        cluster.server.hangsThroughout();
        assertThat(cluster.shortfalls())
                .containsExactly(
                        "Scheduler clients fail",
                        "Job warn",
                        "PBS job history warn",
                        "PBS sched_config warn",
                        "PBS cgroup hook warn");
    }
}
