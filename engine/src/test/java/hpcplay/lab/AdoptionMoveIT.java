package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run that adopts a hand-built cluster also gives it another state folder. */
@Tag("lab")
@Tag("slow")
class AdoptionMoveIT {
    private static final String SETTINGS = """
            lmod_enabled: false
            slurm_adopt_discard: true
            slurm_state_dir: /var/lib/slurm/moved
            slurm_partitions: [{name: main, nodes: workers, default: true}]
            """;

    @Test
    void theStateIsCopiedAndTheJobGoesOn(@TempDir Path folder) {
        try (LiveLab lab = HandBuilt.up("adoption-move", Cluster.DEBIAN_12, folder)) {
            lab.settings(SETTINGS);
            String job = lab.runOn("node02");

            assertThat(lab.play("site", "-e", "cluster_name=other").exited(2).output())
                    .contains("the head's saved jobs belong to 'orchard'");
            assertThat(lab.play("site").succeeded().output()).doesNotContain("NOT started");

            assertThat(lab.root(LiveLab.HEAD, "scontrol show config"))
                    .containsPattern("StateSaveLocation += /var/lib/slurm/moved");
            lab.assertStillRuns(job);
            lab.play("site").changedNothing();
            lab.finish(job, "node02");
        }
    }
}
