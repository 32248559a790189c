package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigChangeTest {
    private static final String LOADED =
            "# old\nSelectType=select/cons_tres\nNodeName=n[1-2] CPUs=2\nPartitionName=a Nodes=n1\n";

    @ParameterizedTest
    @CsvSource({
        "'# old',          '# old',                        22.05.8, NONE",
        "'# old',          '# new',                        22.05.8, RECONFIGURE",
        "Nodes=n1,         Nodes=n2,                       22.05.8, RECONFIGURE",
        "'# old',          MaxArraySize=5,                 22.05.8, RECONFIGURE",
        "SelectType,       selecttype,                     22.05.8, RECONFIGURE",
        "n[1-2],           n[1-3],                         22.05.8, RESTART",
        "n[1-2],           n[1-3],                         24.05.8, RESTART",
        "n[1-2],           n[1-3],                         24.11.0, RECONFIGURE",
        "CPUs=2,           CPUs=4,                         22.05.8, RESTART",
        "CPUs=2,           CPUs=2 Features=x86_64,         22.05.8, RECONFIGURE",
        "n[1-2],           'n2 CPUs=2 Features=a\nNodeName=n1', 22.05.8, RECONFIGURE",
        "CPUs=2,           CPUs=2 Gres=gpu:1,              25.11.0, RESTART",
        "'# old',          AccountingStorageTRES=gres/gpu, 23.02.8, RESTART",
        "cons_tres,        linear,                         23.02.8, RESTART",
        "cons_tres,        linear,                         23.11.0, RECONFIGURE",
        "'# old',          TaskPlugin=task/cgroup,         23.02.8, RESTART",
        "'# old',          MaxJobCount=5,                  23.02.8, RESTART",
        "'# old',          MaxJobCount=5,                  23.11.0, RECONFIGURE",
        "'# old',          SlurmdLogFile=/var/log/d.log,   22.05.8, RESTART",
        "'# old',          SlurmdLogFile=/var/log/d.log,   24.11.5, RECONFIGURE",
        "'# old',          SlurmdPort=7000,                25.11.0, RESTART",
        "'# old',          AuthType=auth/slurm,            25.11.0, RESTART",
        "'# old',          Include /etc/slurm/nodes.conf,  25.11.0, RESTART"
    })
    void followsTheVersionsRules(String before, String after, String slurm, ConfigChange need) {
        String wanted = LOADED.replace(before, after);
        assertThat(ConfigChange.between(LOADED, wanted, SlurmVersion.parse(slurm)))
                .isEqualTo(need);
        assertThat(ConfigChange.between(wanted, LOADED, SlurmVersion.parse(slurm)))
                .isEqualTo(need);
    }
}
