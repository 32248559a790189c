package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MisspeltVariablesTest {
    private static final String SITE = "- {hosts: all, roles: [cluster]}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"slurm_partitons", "slurm_partition", "Slurm_Partitions", "slurm-partitions", "slurm_patritions"
            })
    void aNearMissNamesTheRightVariable(String name) {
        assertThat(warnings(
                        new Project(folder)
                                .write("group_vars/all.yml", "# " + name + " is for queues\n" + name + ": []"),
                        SITE))
                .containsOnlyOnce(
                        "all.yml:2:1: no bundled role reads '" + name + "'; did you mean 'slurm_partitions'?");
    }

    @Test
    void everyPlaceForVariablesIsLookedAt() {
        Project project =
                new Project(folder).write("hosts", "n1 slurm_gers=auto\n").write("more.yml", "slurm_qso: []");
        String play =
                "- {hosts: all, vars: {cluster_nmae: a}, vars_files: [more.yml], tasks: [include_role: {name: cluster}]}";
        assertThat(warnings(project, play, "-e", "cluster_rebot=true"))
                .contains("'slurm_gres'", "'slurm_qos'", "'cluster_name'", "'cluster_reboot'");
    }

    @Test
    void theUsersOwnVariablesAreLeftAlone() {
        Project project = new Project(folder)
                .write(
                        "group_vars/all.yml",
                        "cluster_names: [a]\ncluster_name: '{{ cluster_names[0] }}'\nrack: 1\nslurm_notes: b");
        assertThat(warnings(project, SITE)).isEmpty();
        assertThat(warnings(project.write("group_vars/all.yml", "slurm_partitons: []"), "- hosts: all"))
                .isEmpty();
    }

    private static String warnings(Project project, String play, String... options) {
        return project.play(
                        play,
                        Stream.concat(Stream.of("--list-hosts"), Stream.of(options))
                                .toArray(String[]::new))
                .exited(0)
                .err();
    }
}
