package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandWrittenConfTest {
    private static final String TEXT = """
            # A comment=1
            clustername = orchard   # and another=2
            ControlMachine=head ControlAddr=10.0.0.1
            MailProg="/opt/my mail\\#1"
            NodeName=DEFAULT CPUs=8 Feature=old
            NodeName=r[1-2]n[1-2] NodeAddr=10.0.1.[1-4] \\
            \tRealMemory=9
            nodename=big CPUs=64 Features=new
            NodeSet=modern Feature=new
            PartitionName=p Nodes=modern,r1n1
            """;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\n\n"})
    void isReadAsSlurmReadsIt(String lineEnd) {
        SlurmConf config = SlurmConf.parse("\uFEFF" + TEXT.replaceAll("(?<!\\\\)\n", lineEnd));

        assertThat(config.settings()).containsOnlyKeys("clustername", "ControlMachine", "ControlAddr", "MailProg");
        assertThat(config.setting("ClusterName")).contains("orchard");
        assertThat(config.setting("mailprog")).contains("/opt/my mail#1");
        assertThat(config.controllers()).isEqualTo(Map.of("head", "10.0.0.1"));
        assertThat(config.nodes().get("r2n1"))
                .isEqualTo(Map.of("CPUs", "8", "Feature", "old", "NodeAddr", "10.0.1.3", "RealMemory", "9"));
        assertThat(config.members(config.partitions().get("p"))).containsExactly("big", "r1n1");
    }

    @ParameterizedTest
    @CsvSource({
        "CPUs=64, 64",
        "CPUs=64 ThreadsPerCore=2, 32",
        "CPUs=64 Sockets=2 CoresPerSocket=16 ThreadsPerCore=2, 32",
        "Boards=2 SocketsPerBoard=2 CoresPerSocket=4, 16",
        "CPUs=7 CoresPerSocket=4, 4",
        "RealMemory=1, 1"
    })
    void coresFollowFromTheCountsThatAreGiven(String counts, long cores) {
        assertThat(SlurmConf.cores(
                        SlurmConf.parse("NodeName=n " + counts).nodes().get("n")))
                .isEqualTo(cores);
    }

    @Test
    void includesAreFollowedButNoLoopAndPasswordsStayOnTheHost(@TempDir Path folder) {
        Project project = new Project(folder)
                .write("etc/slurm.conf", "A=1\r\nINCLUDE more/nodes.conf\r\nStoragePass=hush\r\n")
                .write("etc/more/nodes.conf", "B=2\ninclude nodes.conf\n");
        String script = new SlurmConf.OnHost(project.path("etc/slurm.conf").toString())
                .script()
                .text();

        String printed = project.program("sh", "-c", script).exited(0).out();

        assertThat(SlurmConf.parse(printed).settings()).isEqualTo(Map.of("A", "1", "B", "2"));
    }
}
