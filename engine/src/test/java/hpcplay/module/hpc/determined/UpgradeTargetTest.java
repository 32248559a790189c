package hpcplay.module.hpc.determined;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** upgrade.yml's check of where Slurm goes, for a worker that has 22.05.4. These tasks touch no host. */
final class UpgradeTargetTest {
    private static final String PLAYBOOK = """
            - hosts: n1
              gather_facts: false
              vars:
                cluster_plan: {roster: '{"nodes": [{"name": "n1", "slurm_version": "22.05.4"}]}'}
                cluster_slurm_hosts: [n1]
                cluster_active: [n1]
                cluster_is_worker: true
                cluster_has_determined: true
                determined_allow_unsupported: false
                slurm_conf: {}
              tasks:
                - group_by: {key: head}
                - import_role: {name: cluster_upgrade, tasks_from: check_path}
            """;
    private static final String EXCLUDED = "cluster_upgrade_target=22.05.8-4+deb12u3";

    @TempDir
    Path folder;

    @Test
    void aVersionThatDeterminedExcludesIsRefusedWithTheWaysOut() {
        assertThat(check(EXCLUDED).exited(2).out())
                .contains(
                        "but not 22.05.5 to 22.05.8; found 22.05.8",
                        "Choose another with upgrade_slurm_version",
                        "determined_allow_unsupported to true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cluster_upgrade_target=22.05.9-1",
                EXCLUDED + " determined_allow_unsupported=true",
                "{cluster_upgrade_target: 22.05.8-4, cluster_has_determined: false}"
            })
    void aSupportedVersionOrAWaiverOrAClusterWithoutDeterminedPasses(String variables) {
        assertThat(check(variables).exited(0).out()).contains("Check that Slurm supports this step");
    }

    private Project.Ran check(String variables) {
        return new Project(folder).play(PLAYBOOK, "-e", variables);
    }
}
