package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmConfTest {
    @ParameterizedTest
    @ValueSource(strings = {"20.11.9", "21.08.5", "22.05.8", "23.02.7", "23.11.4", "24.05.8", "24.11.5", "25.11.0"})
    void theDefaultsHoldNoKeyThatAnyVersionRejects(String slurm) {
        List<Server> servers = List.of(Server.number(1), Server.number(2), Server.number(3));
        servers.forEach(server -> server.slurm(slurm).wholeCgroupVersion1());
        assertThat(new Site(servers).slurmConf())
                .containsExactly(
                        "ClusterName=cluster",
                        "SlurmctldHost=node01(10.0.0.1)",
                        "SlurmUser=slurm",
                        "AuthType=auth/munge",
                        "StateSaveLocation=/var/lib/slurm/slurmctld",
                        "SlurmdSpoolDir=/var/lib/slurm/slurmd",
                        "SlurmctldLogFile=/var/log/slurm/slurmctld.log",
                        "SlurmdLogFile=/var/log/slurm/slurmd.log",
                        "SlurmctldPidFile=/run/slurmctld/slurmctld.pid",
                        "SlurmdPidFile=/run/slurmd.pid",
                        "ReturnToService=2",
                        "SchedulerType=sched/backfill",
                        "PriorityType=priority/multifactor",
                        "SelectType=select/cons_tres",
                        "SelectTypeParameters=CR_Core_Memory,CR_CORE_DEFAULT_DIST_BLOCK,CR_ONE_TASK_PER_CORE",
                        "DefMemPerCPU=1880",
                        "ProctrackType=proctrack/cgroup",
                        "TaskPlugin=task/cgroup,task/affinity",
                        "NodeName=node01 NodeAddr=10.0.0.1 CPUs=32 Sockets=2 CoresPerSocket=8 ThreadsPerCore=2"
                                + " RealMemory=60160 CoreSpecCount=1 MemSpecLimit=2048",
                        "NodeName=node[02-03] NodeAddr=10.0.0.2,10.0.0.3 CPUs=32 Sockets=2 CoresPerSocket=8"
                                + " ThreadsPerCore=2 RealMemory=60160",
                        "PartitionName=batch Nodes=node[01-03] Default=YES MaxTime=INFINITE State=UP");
    }

    @Test
    void foldedNamesAndTheirAddressesAreInTheSameOrder() {
        Site site = Site.of(
                        new Server("head", "10.0.0.100"),
                        new Server("n10", "10.0.0.1"),
                        new Server("n", "10.0.0.2"),
                        new Server("n9", "10.0.0.3"),
                        new Server("n2", "10.0.0.4").shape(2, 8, 2, 65_004_000),
                        new Server("n3", "10.0.0.5").shape(1, 4, 1, 4_000_000))
                .group("workers", "n10", "n", "n9", "n2", "n3");
        assertThat(site.slurmConf("NodeName"))
                .map(line -> line.replaceFirst(" CPUs.*", ""))
                .containsExactly(
                        "NodeName=n NodeAddr=10.0.0.2",
                        "NodeName=n[2,9-10] NodeAddr=10.0.0.4,10.0.0.3,10.0.0.1",
                        "NodeName=n3 NodeAddr=10.0.0.5");
        assertThat(site.slurmConf()).contains("DefMemPerCPU=924");
    }

    @Test
    void fiveHundredLikeWorkersAreOneLine() {
        List<Server> servers = new ArrayList<>();
        for (int i = 0; i <= 500; i++)
            servers.add(new Server("c%03d".formatted(i), "10.0.%d.%d".formatted(i / 200, i % 200 + 1)));
        assertThat(new Site(servers).slurmConf("NodeName"))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("NodeName=c[001-500] ");
    }

    @Test
    void aTinyHeadStillRunsAJob() {
        Site site = Site.of(Server.number(1).shape(1, 1, 2, 1_000_000));
        assertThat(site.slurmConf("NodeName")).singleElement().asString().endsWith("RealMemory=924 MemSpecLimit=462");
        assertThat(site.slurmConf()).contains("DefMemPerCPU=231");
    }

    @Test
    void partitionsReplaceTheDefault() {
        Site site = Site.ofThree()
                .group("workers", "node02", "node03")
                .group("big", "node03")
                .setting("""
                slurm_partitions:
                  - {name: long, nodes: "all:!big", max_time: 7-00:00:00}
                  - {name: short, nodes: [big, node02], default: yes, max_time: 90}
                """);
        assertThat(site.slurmConf("PartitionName"))
                .containsExactly(
                        "PartitionName=long Nodes=node02 Default=NO MaxTime=7-00:00:00 State=UP",
                        "PartitionName=short Nodes=node[02-03] Default=YES MaxTime=90 State=UP");
    }

    @Test
    void workersInNoPartitionAreNamed() {
        assertThat(Site.ofThree()
                        .setting("slurm_partitions: [{name: a, nodes: node01}]")
                        .notes())
                .containsExactly("In no partition, so no job can run there: node[02-03].");
    }

    @Test
    void otherKeysPassThroughAndReplaceOursWhateverTheirCase() {
        Site site = Site.ofThree().setting("""
                slurm_conf:
                  returntoservice: 1
                  SchedulerType: null
                  DefMemPerNode: 1000
                  DisableRootJobs: true
                  PrologFlags: [contain, x11]
                  RebootProgram: "/sbin/shutdown -r now #1"
                """);
        assertThat(site.slurmConf())
                .contains("returntoservice=1", "DefMemPerNode=1000", "DisableRootJobs=YES", "PrologFlags=contain,x11")
                .contains("RebootProgram=\"/sbin/shutdown -r now \\#1\"")
                .noneMatch(line -> line.matches("(ReturnToService|SchedulerType|DefMemPerCPU)=.*"));
    }

    @ParameterizedTest
    @CsvSource({
        "SelectType: select/cons_res,      23.02.8, 23.11.0",
        "AccountingStoreJobComment: yes,   20.11.9, 21.08.0",
        "DefaultStorageHost: a,            20.11.9, 21.08.0",
        "FastSchedule: 1,                  20.02.7, 20.11.0"
    })
    void aRemovedKeyIsRefusedFromItsRelease(String setting, String last, String first) {
        String yaml = "slurm_conf: {" + setting + "}";
        assertThat(Site.of(Server.number(1).slurm(last)).setting(yaml).slurmConf(setting.replaceFirst(":.*", "=")))
                .hasSize(1);
        assertThatThrownBy(Site.of(Server.number(1).slurm(first)).setting(yaml)::plan)
                .hasMessageContaining("Slurm " + first + " does not start with");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cluster_name: My Cluster                                    | 'cluster_name' must be up to 40 lower-case
            cluster_name: a2345678901234567890123456789012345678901     | 'cluster_name' must be up to 40 lower-case
            cluster_network: 10.0.0.0                                   | must be an IPv4 network
            cluster_network: 10.0.256.0/24                              | must be an IPv4 network
            slurm_head_reserved_cores: -1                               | must be a whole number, 0 or more
            slurm_partitions: []                                        | slurm_partitions is empty
            slurm_partitions: [batch]                                   | must be a mapping
            slurm_partitions: [{nodes: all}]                            | needs 'name'
            slurm_partitions: [{name: a b}]                             | 'name' must be letters
            slurm_partitions: [{name: Default}]                         | other than 'default'
            slurm_partitions: [{name: a}, {name: a}]                    | names 'a' twice
            slurm_partitions: [{name: a, default: yes}, {name: b, default: yes}] | has a and b
            slurm_partitions: [{name: a, maxtime: 5}]                   | did you mean 'max_time'?
            slurm_partitions: [{name: a, nodes: 'node02,node09'}]       | no host or group matches 'node09'
            slurm_partitions: [{name: a, nodes: 'node01,node02'}]       | node01, which is not in the group 'workers'
            slurm_partitions: [{name: a, nodes: head}]                  | 'head' matches no worker
            slurm_partitions: [{name: a, max_time: 2 days}]             | 'max_time' must be a time
            slurm_partitions: [{name: a, max_time: '1:75:00'}]          | 'max_time' must be a time
            slurm_partitions: [{name: a, max_time: 0}]                  | 'max_time' must be a time above zero
            slurm_partitions: [{name: a, max_time: 12:00:00}]           | must be in quotes
            slurm_conf: {clustername: a}                                | set cluster_name
            slurm_conf: {'A B': 1}                                      | is not a key of slurm.conf
            slurm_conf: {Prolog: "a\\nb"}                               | cannot hold a line break
            slurm_conf: {Prolog: {a: b}}                                | not a mapping
            """)
    void contradictorySettingsAreRefused(String setting, String message) {
        assertThatThrownBy(Site.ofThree().group("workers", "node02", "node03").setting(setting)::plan)
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void aClusterWithSavedJobsCannotBeRenamed() {
        Site site = Site.ofThree().headHas("== cluster name\nalpha|2871");
        assertThatThrownBy(site::plan).hasMessageContaining("set cluster_name: alpha");
        assertThat(site.setting("cluster_name: alpha").slurmConf()).contains("ClusterName=alpha");
    }

    @Test
    void aPlanForAnUninstalledSlurmNamesItsVersion() {
        Site site = Site.of(Server.number(1).printing("installed", ""));
        assertThat(site.plan().flag("provisional")).isTrue();
        assertThat(site.notes()).singleElement().asString().contains("23.11.4, which is assumed");
    }
}
