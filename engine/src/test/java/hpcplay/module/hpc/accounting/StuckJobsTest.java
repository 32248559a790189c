package hpcplay.module.hpc.accounting;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StuckJobsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            normal | {max_time: '04:00:00'}                                | true
            own    | {max_time: '04:00:00', allowed_qos: [spare, own]}     | true
            spare  | {max_time: '04:00:00'}                                | false
            normal | {max_time: '04:00:00', allowed_qos: [own]}            | false
            normal | {max_time: '04:00:00', default_time: '01:00:00'}      | false
            normal | {max_time: '7-00:00:00'}                              | false
            normal | {}                                                    | false
            """)
    void aDefaultQosThatOutlastsAPartitionIsWarnedOf(String longQos, String partition, boolean warned) {
        String qos = Stream.of("normal", "own", "spare")
                .map(name -> "{name: %s, max_wall: '%s'}".formatted(name, name.equals(longQos) ? "7-00:00:00" : "30"))
                .collect(joining(", "));
        String errors = new Project(folder)
                .tasks("""
                - slurm_accounting_check:
                    accounting: true
                    partitions: [%s]
                    variables:
                      {cluster_name: c, slurm_default_account: users, slurm_test_user: ada, slurm_qos: [%s],
                       slurm_accounts: [{name: physics, qos: [own, spare]}]}
                """.formatted(partition, qos))
                .exited(0)
                .err();
        assertThat(errors.contains("never starts: it gets the max_wall of the QoS '" + longQos + "'"))
                .as(errors)
                .isEqualTo(warned);
    }
}
