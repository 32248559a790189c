package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.ModuleHelp;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocCommandTest {
    @Test
    void everyListedNameHasAPageWithTheExampleThatIsTested() {
        String list = Project.hpcplay("doc").exited(0).out();
        for (ModuleHelp module : ModuleHelp.all()) {
            assertThat(list).contains("\n  " + module.spec().name() + " ");
            assertThat(doc(module.spec().name()))
                    .contains(module.example().lines().toList());
        }
        for (BundledRole role : BundledRole.all()) {
            assertThat(list).contains("\n  " + role.name() + " ");
            assertThat(doc(role.name()))
                    .contains(
                            Stream.concat(Stream.of("Role " + role.name()), (role.defaults() + role.example()).lines())
                                    .toList());
        }
    }

    @Test
    void aModuleByAnyOfItsNames() {
        assertThat(doc("ansible.builtin.copy"))
                .isEqualTo(doc("Copy"))
                .contains("dest: required", "force: default true", "attributes (attr)");
    }

    @Test
    void aVariableLeadsToItsRole() {
        assertThat(doc("slurm_qos")).contains("Role slurm_accounting", "slurm_qos: []", "max_wall");
        assertThat(Project.hpcplay("doc", "slurm_partitons").exited(1).err())
                .contains("did you mean 'slurm_partitions'?");
    }

    private static String doc(String name) {
        return Project.hpcplay("doc", name).exited(0).out();
    }
}
