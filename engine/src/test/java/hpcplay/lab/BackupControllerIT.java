package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running cluster gains a second head and gives it up again, with one job running throughout. */
@Tag("lab")
@Tag("slow")
final class BackupControllerIT {
    private static final String TWO_HEADS = "[head]\nnode01\nnode02\n[workers]\nnode[01:03]\n";
    private static final String SWAPPED = "[head]\nnode02\nnode01\n[workers]\nnode[01:03]\n";

    @Test
    void theStateFollowsTheHeads(@TempDir Path one, @TempDir Path two, @TempDir Path other, @TempDir Path back) {
        try (SlurmLab single = SlurmLab.up("backup", Cluster.DEBIAN_12, one)) {
            SlurmLab paired = new SlurmLab(single.hosts(), single.hosts().inventory(two, TWO_HEADS));
            SlurmLab swapped = new SlurmLab(single.hosts(), single.hosts().inventory(back, SWAPPED));
            single.onAll("mkdir -p /srv/shared/clusterfs /srv/own");
            single.site().succeeded();
            String job = single.user("node03", "sbatch --parsable -o /dev/null -w node03 --wrap 'sleep 3600'");
            String state = "squeue -h -o %T -j " + job;

            List<String> before = single.files();
            assertThat(paired.site().exited(2).output()).contains("lies on a head's own disk");
            Path served = single.hosts().inventory(other, TWO_HEADS + "[storage]\nnode01\n");
            assertThat(new SlurmLab(single.hosts(), served)
                            .site("--dry-run")
                            .exited(2)
                            .output())
                    .contains("The head node01 serves /home, /opt");
            assertThat(swapped.site("-e", share("/srv/shared/clusterfs"))
                            .exited(2)
                            .output())
                    .contains("List the new head second");
            paired.site("-e", share("/srv/shared/clusterfs"), "--dry-run").succeeded();
            assertThat(single.files()).isEqualTo(before);

            assertThat(paired.site("-e", share("/srv/own")).exited(2).output()).contains("so it could not take over");
            single.onAll("umount /clusterfs");

            paired.site("-e", share("/srv/shared/clusterfs")).succeeded();
            assertThat(single.user("node03", "scontrol ping; " + state).lines())
                    .containsExactly(
                            "Slurmctld(primary) at node01 is UP", "Slurmctld(backup) at node02 is UP", "RUNNING");
            paired.site("-e", share("/srv/shared/clusterfs")).changedNothing();
            String later = single.user("node03", "sbatch --parsable --hold -o /dev/null --wrap true");

            assertThat(single.site().exited(2).output()).contains("this run would unmount /clusterfs under it");

            // A primary that was set up anew has no slurm.conf.
            single.root("node01", "mv /etc/slurm/slurm.conf /root");
            assertThat(paired.site("-e", share("/srv/shared/clusterfs"))
                            .exited(2)
                            .output())
                    .contains("List the new head second");
            single.root("node01", "mv /root/slurm.conf /etc/slurm");

            swapped.site("-e", share("/srv/shared/clusterfs")).succeeded();
            assertThat(single.user("node03", "scontrol ping; " + state).lines())
                    .containsExactly(
                            "Slurmctld(primary) at node02 is UP", "Slurmctld(backup) at node01 is UP", "RUNNING");

            // The first folder still holds the state of before, which lacks the later job.
            single.site("-e", share("/srv/shared/clusterfs")).succeeded();
            assertThat(single.user("node03", state + "," + later).lines())
                    .containsExactlyInAnyOrder("RUNNING", "PENDING");
            assertThat(single.root("node02", "systemctl is-active slurmctld || :"))
                    .isEqualTo("inactive");
            assertThat(single.hosts()
                            .hpcplay("rollback", "last", "--yes")
                            .exited(1)
                            .output())
                    .contains("It moved the controller's state");
        }
    }

    private static String share(String source) {
        return "{\"cluster_shares\": [{\"path\": \"/clusterfs\", \"source\": \"%s\", \"type\": \"none\", \"options\": \"bind\"}]}"
                .formatted(source);
    }
}
