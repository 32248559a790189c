package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradePathTest {
    private static final List<String> HOSTS = List.of("head", "backup", "database", "worker");

    /** A dash leaves a host as it is. */
    private static Map<String, String> versions(String words) {
        Map<String, String> versions = new LinkedHashMap<>();
        List<String> each = List.of(words.split(" ", -1));
        for (int i = 0; i < HOSTS.size(); i++) {
            String version = each.get(Math.min(i, each.size() - 1));
            if (!version.equals("-")) versions.put(HOSTS.get(i), version + ".1-4+deb12u3");
        }
        return versions;
    }

    private static String refusal(String present, String coming, Map<String, String> settings) {
        return new ScriptedMachine()
                .refusal(
                        "slurm_upgrade_path",
                        Map.of(
                                "present",
                                versions(present),
                                "coming",
                                versions(coming),
                                "controllers",
                                "head,backup",
                                "accounting",
                                "database",
                                "slurm_conf",
                                settings));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            22.05,                    23.11,                none
            23.02,                    24.11,                none
            22.05,                    23.11 23.11 23.11 -,  none
            22.05,                    - - 23.11 -,          none
            22.05,                    24.11,                go through 23.02 or 23.11 first
            21.08,                    23.11,                go through 22.05 or 23.02 first
            20.11,                    25.05,                go through 22.05 first
            23.11,                    22.05,                no way back
            23.02 23.02 23.02 21.08,  23.11 23.11 23.11 -,  worker has Slurm 21.08.1
            22.05,                    23.11 23.11 - 23.11,  database would have Slurm 22.05.1
            22.05,                    23.11 - 23.11 23.11,  backup would have Slurm 22.05.1
            22.05,                    - - - 23.02,          worker would have Slurm 23.02.1
            """)
    void takesOnlyWhatSlurmSupports(String present, String coming, String expected) {
        assertThat(refusal(present, coming, Map.of())).contains(expected);
    }

    @Test
    void aKeyThatTheNewVersionRejectsIsRefusedFirst() {
        assertThat(refusal("22.05", "23.11", Map.of("SelectType", "select/cons_res")))
                .contains("use select/cons_tres");
    }
}
