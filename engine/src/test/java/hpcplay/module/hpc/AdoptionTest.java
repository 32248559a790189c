package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.api.Result;
import hpcplay.source.Json;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdoptionTest {
    private static final String OURS = "SlurmUser=slurm SelectType=select/cons_tres ProctrackType=proctrack/cgroup\n";

    private static Fields losses(String file, String text, Map<String, Object> arguments) {
        Result result = new ScriptedMachine().having("/etc/slurm/" + file, text).run("slurm_adoption", arguments);
        return new Fields("", result.value());
    }

    private static Fields losses(String handWritten, Site site, Map<String, Object> decided) {
        return losses(
                "slurm.conf",
                handWritten,
                Map.of(
                        "slurm_text", String.join("\n", site.slurmConf()),
                        "slurm_conf", decided,
                        "hostnames", site.plan().get("hostnames"),
                        "groups", Map.of("workers", List.of("node01", "node02", "node03"))));
    }

    @Test
    void thePrintedVariablesKeepEverything() {
        String handWritten = """
                SlurmctldHost=node01 SlurmctldPort=6817 KillWait=60 selecttype=select/linear
                NodeName=node[01-03]
                PartitionName=DEFAULT State=UP MaxTime=1-00:00:00
                PartitionName=first Nodes=node[01-02] AllowGroups=staff DefMemPerCPU=100 State=DOWN
                PartitionName=batch Nodes=ALL Default=YES MaxTime=UNLIMITED
                """;
        Value variables = losses(handWritten, Site.ofThree(), Map.of()).get("variables");
        Site keeping = Site.ofThree().setting(Json.write(variables));

        assertThat(losses(handWritten, keeping, Map.of()).get("variables")).isEqualTo(Fields.of());
        assertThat(keeping.slurmConf())
                .contains(
                        "KillWait=60",
                        "selecttype=select/linear",
                        "PartitionName=first Nodes=node[01-02] Default=NO MaxTime=1-00:00:00 DefMemPerCPU=100"
                                + " AllowGroups=staff State=DOWN",
                        "PartitionName=batch Nodes=node[01-03] Default=YES MaxTime=INFINITE State=UP")
                .noneMatch(line -> line.matches("(SlurmUser|SelectTypeParameters|SlurmctldPort)=.*"));
    }

    @Test
    void aKeyInSlurmConfIsDecided() {
        Value variables = losses(OURS + "KillWait=60", Site.ofThree(), Map.of("killwait", 5))
                .get("variables");
        assertThat(Json.write(variables)).doesNotContain("KillWait");
    }

    @Test
    void whatNoSharedVariableKeepsIsNamed() {
        String handWritten = OURS + """
                SlurmctldHost=node01
                SlurmctldHost=spare(10.0.0.9)
                NodeName=node[01-02] Feature=fast Weight=5
                NodeName=node[03-05] Gres=gpu:2
                """;
        assertThat(losses(handWritten, Site.ofThree(), Map.of()).texts("unkept"))
                .containsExactly(
                        "The controller spare is not in the group 'head'. Put it there.",
                        "node[01-02]: set slurm_features: [fast] in their host_vars.",
                        "node[01-02]: hpcplay has no variable for Weight=5.",
                        "node03: set slurm_gres: gpu:2 in their host_vars.",
                        "node[04-05]: no host in the group 'workers' has this name. Add it.");
    }

    @Test
    void limitsStayAsTheyWere() {
        Fields found = losses(
                "cgroup.conf",
                "CgroupAutomount=yes\nConstrainCores=YES\nAllowedRAMSpace=110\nMinRAMSpace=50",
                Map.of("cgroup_text", "ConstrainCores=yes\nConstrainDevices=yes\nAllowedRAMSpace=100"));

        assertThat(found.get("variables"))
                .isEqualTo(
                        Fields.of("slurm_cgroup_constrain_devices", "no", "slurm_cgroup_allowed_ram_percent", "110"));
        assertThat(found.texts("unkept")).singleElement().asString().contains("MinRAMSpace=50");
    }

    @Test
    void anotherDatabaseIsNeverSwappedForAnEmptyOne() {
        Fields found = losses(
                "slurmdbd.conf",
                "StorageHost=127.0.0.1\nStorageLoc=jobs\nPurgeStepAfter=1month",
                Map.of("slurmdbd_settings", Map.of("StorageHost", "localhost", "StorageLoc", "slurm_acct_db")));

        assertThat(found.get("variables")).isEqualTo(Fields.of("slurmdbd_conf", Map.of("PurgeStepAfter", "1month")));
        assertThat(found.texts("unkept")).singleElement().asString().contains("StorageLoc=jobs");
    }
}
