package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PartitionsTest {
    @Test
    void everyRuleReachesSlurmConf() {
        Site site = Site.ofThree().group("accounting", "node01").setting("""
                slurm_partitions:
                  - name: gpu
                    max_time: 2-0
                    default_time: "1:00:00"
                    default_memory_per_cpu: 2g
                    priority: "10"
                    qos: SHORT
                    allowed_qos: [normal, short]
                    accounts: Physics, biology
                  - {name: rest}
                """);
        assertThat(site.slurmConf("PartitionName=gpu"))
                .containsExactly("PartitionName=gpu Nodes=node[01-03] Default=YES MaxTime=2-0 DefaultTime=1:00:00"
                        + " DefMemPerCPU=2048 PriorityTier=10 QOS=short AllowQos=normal,short"
                        + " AllowAccounts=physics,biology State=UP");
        assertThat(site.plan().texts("open_partitions")).containsExactly("rest");
    }

    @Test
    void aLoginNodeBringsAPartitionAheadOfAllOthersWithTheRulesOfTheDefault() {
        Site site = Site.ofThree()
                .group("login", "node01")
                .group("accounting", "node01")
                .setting("""
                slurm_partitions:
                  - {name: urgent, priority: 7}
                  - {name: batch, nodes: node02, default: true, default_time: 1-0, accounts: physics}
                """);
        assertThat(site.slurmConf("PartitionName=interactive"))
                .containsExactly("PartitionName=interactive Nodes=node02 Default=NO MaxTime=08:00:00"
                        + " PriorityTier=8 AllowAccounts=physics State=UP");
    }

    @Test
    void theInteractivePartitionIsNoLongerThanTheDefault() {
        Site site = Site.ofThree().group("login", "node01").setting("slurm_partitions: [{name: a, max_time: 30}]");
        assertThat(site.slurmConf("PartitionName=interactive"))
                .singleElement()
                .asString()
                .contains(" MaxTime=30 ");
    }

    @Test
    void theSitesOwnInteractivePartitionIsKept() {
        Site site = Site.ofThree()
                .group("login", "node01")
                .setting("slurm_partitions: [{name: a}, {name: interactive, nodes: node03}]");
        assertThat(site.slurmConf("PartitionName=interactive"))
                .containsExactly(
                        "PartitionName=interactive Nodes=node03 Default=NO MaxTime=INFINITE PriorityTier=2 State=UP");
    }

    @Test
    void aQosNeedsAccountingOfOursOrTheSites() {
        Site site = Site.ofThree().setting("slurm_partitions: [{name: a, qos: theirs}]");
        assertThatThrownBy(site::plan).hasMessageContaining("put a host in the group 'accounting'");
        site.setting("slurm_conf: {AccountingStorageType: accounting_storage/slurmdbd}");
        assertThat(site.slurmConf("PartitionName")).singleElement().asString().contains(" QOS=theirs ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            max_time: 30, default_time: '1:00:00' | within its max_time of 30
            default_time: soon                    | 'default_time' must be a time
            default_memory_per_cpu: 1.5G          | a whole size above zero
            default_memory_per_cpu: 40G           | fits on node01; set at most 30080M
            priority: high                        | 'priority' must be a whole number
            priority: 65533                       | from 0 to 65532
            qos: shrot                            | not in slurm_qos
            qos: [normal, short]                  | one name
            allowed_qos: [long]                   | names 'long', which is not in slurm_qos
            accounts: [phisics]                   | did you mean 'physics'?
            accounts: []                          | 'accounts' must be left out
            accounts: ['a State=DOWN']            | names of letters
            """)
    void contradictionsAreRefused(String rules, String message) {
        Site site =
                Site.ofThree().group("accounting", "node01").setting("slurm_partitions: [{name: a, " + rules + "}]");
        assertThatThrownBy(site::plan).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"90, 90", "1:30, 2", "2:03:00, 123", "1-2, 1560", "1-2:03, 1563", "1-0:0:1, 1441"})
    void timesAreReadAsSlurmReadsThem(String text, long minutes) {
        assertThat(TimeLimit.parse(text)).contains(new TimeLimit(text, minutes));
    }

    @ParameterizedTest
    @CsvSource({"500, 500", "500m, 500", "16G, 16384", "16 GB, 16384", "2TiB, 2097152"})
    void sizesAreReadInMegabytes(String text, long megabytes) {
        assertThat(MemorySize.megabytes(text)).contains(megabytes);
    }
}
