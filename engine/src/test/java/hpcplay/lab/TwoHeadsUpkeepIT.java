package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operations on two controllers, of which the primary also has slurmdbd and runs a job. */
@Tag("lab")
@Tag("slow")
class TwoHeadsUpkeepIT {
    private static final List<String> NODES = List.of("node01", "node02");

    @Test
    void anUpgradeAndANewKeyLeaveTheJobAndBothControllers(@TempDir Path folder) {
        try (LiveLab lab = LiveLab.up("two-heads", Cluster.DEBIAN_13, folder, "node01", "node02")) {
            lab.groups("[head]\nnode[01:02]\n[accounting]\nnode01\n[workers]\nnode01\n");
            lab.settings("lmod_enabled: false\ncluster_shares: [{path: /clusterfs, source: /srv/shared/clusterfs}]");
            lab.root("node01", "mkdir /srv/shared/clusterfs");
            lab.play("site").succeeded();
            String job = lab.runOn("node01");
            lab.offer("next", LiveLab.slurmCalled("24.11.5-9"), NODES);

            lab.play("upgrade").succeeded();
            lab.play("rotate-munge-key").succeeded();

            assertThat(NODES.stream().map(node -> lab.root(node, "dpkg-query --show slurmctld")))
                    .containsOnly("slurmctld\t24.11.5-9");
            assertThat(lab.root("node02", "scontrol ping").lines()).hasSize(2).allMatch(line -> line.endsWith("UP"));
            assertThat(lab.play("doctor").succeeded().output()).contains("No finding.");
            lab.play("upgrade").changedNothing();
            lab.finish(job, "node01");
        }
    }
}
