package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobGuardTest {
    private static final String PRESENT = """
            SelectType=select/cons_res
            NodeName=n[1-3] CPUs=8
            PartitionName=a Nodes=ALL
            PartitionName=b Nodes=n1
            """;

    private static ScriptedMachine head() {
        return new ScriptedMachine().having(SlurmConf.PATH, PRESENT).answering(JobGuardModule.HasState.class, "0");
    }

    private static String guard(ScriptedMachine head, String from, String to, String awaited, boolean drain) {
        return head.refusal(
                "slurm_job_guard",
                Map.of("wanted", PRESENT.replace(from, to), "version", "22.05.8", "awaited", awaited, "drain", drain));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            n[1-3];          n[1-2];  7|ann|a|n[2-3]|;  dropping n3 would kill the jobs 7 (ann)
            n[1-3];          n[1-2];  7|ann|a||n3;      dropping n3, which they ask for by name,
            n[1-3];          n[1-2];  7|ann|a|n[1-2]|;  none
            PartitionName=b; #;       7|ann|a,b||;      dropping the partition b would kill
            PartitionName=b; #;       7|ann|a|n1|;  none
            CPUs=8;          CPUs=8 ThreadsPerCore=2;           7|ann|a|n1|;  another number of cores on n[1-3]
            CPUs=8;          CPUs=8 Sockets=2 CoresPerSocket=4; 7|ann|a|n1|;  none
            cons_res;        linear;     7|ann|a||;     another SelectType
            cons_res;        cons_tres;  7|ann|a||;  none
            SelectType;      SlurmdSpoolDir=/else SelectType;  7|ann|a|n1|;  another slurm_spool_dir
            SelectType;      SlurmdSpoolDir=/else SelectType;  7|ann|a||;  none
            """)
    void refusesOnlyWhatKillsAJob(String from, String to, String queue, String refusal) {
        assertThat(guard(head().answering(Job.Queue.class, queue), from, to, "", false))
                .startsWith(refusal);
    }

    @Test
    void aJobThatIsWaitedForDoesNotCount() {
        ScriptedMachine head = head().answering(Job.Queue.class, "7|ann|a|n3|n3");
        assertThat(guard(head, "n[1-3]", "n[1-2]", "n3", false)).isEqualTo("none");
    }

    @Test
    void aJobThatBeatsTheDrainCounts() {
        ScriptedMachine head = head().answering(Job.Queue.class, "")
                .answering(Controller.Nodes.class, "NodeName=n3\n   State=IDLE\n")
                .answeringAfterChange(Job.Queue.class, "7|ann|a|n3|");

        assertThat(guard(head, "n[1-3]", "n[1-2]", "", true)).contains("7 (ann)");
        assertThat(head.commands()).singleElement().asString().contains("NodeName=n3 State=DRAIN");
    }

    @Test
    void aSilentControllerMayHaveJobsUnlessItHasNeverRun() {
        assertThat(guard(head(), "n[1-3]", "n[1-2]", "", false))
                .contains("dropping n3 could kill jobs, and the controller does not answer");
        ScriptedMachine unused = head().answering(JobGuardModule.HasState.class, "1");
        assertThat(guard(unused, "n[1-3]", "n[1-2]", "", false)).isEqualTo("none");
    }
}
