package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The loss of a head that also has the accounting database. */
@Tag("lab")
@Tag("slow")
class RestoreIT {
    private static final String GROUPS = "[head]\nnode01\n[accounting]\nnode01\n[workers]\nnode[02:03]\n";
    private static final String HISTORY = "sacct -nPX -a -S now-1days -o jobid,state -j ";

    @Test
    void aRebuiltHeadHasItsJobsAndItsHistory(@TempDir Path folder) {
        try (LiveLab lab = LiveLab.up("restore", Cluster.DEBIAN_13, folder, "node01", "node02", "node03")) {
            lab.groups(GROUPS);
            lab.settings("lmod_enabled: false");
            lab.play("site").succeeded();
            String ended = lab.runOn("node03");
            lab.finish(ended, "node03");
            String running = lab.runOn("node02");
            String queued = lab.submit("-w node02 --dependency=afterok:" + running);
            String key = lab.root("node02", "sha256sum /etc/munge/munge.key");

            lab.dryRun(List.of("node01"), "backup");
            assertThat(folder.resolve("backups")).doesNotExist();
            lab.play("backup").succeeded();
            assertThat(lab.project()
                            .program("sh", "-c", "stat -c %a backups/*/*.gz")
                            .out()
                            .lines())
                    .containsExactly("600", "600", "600");
            String later = lab.runOn("node03");
            lab.hosts().replace("node01");

            for (int run = 0; run < 2; run++)
                assertThat(lab.play("site").succeeded().output()).contains("The controller was NOT started");
            assertThat(lab.root("node01", "systemctl is-active slurmctld; sha256sum /etc/munge/munge.key"))
                    .isEqualTo("inactive\n" + key);
            assertThat(lab.play("backup").exited(2).output()).contains("nothing to back up");
            assertThat(lab.play("restore").exited(2).output())
                    .contains("The jobs " + later + " started after the backup");
            lab.dryRun(List.of("node01"), "restore", "-e", "slurm_allow_job_loss=true");

            lab.play("restore", "-e", "slurm_allow_job_loss=true").succeeded();

            lab.assertStillRuns(running);
            assertThat(lab.root("node01", "squeue -h -o %T -j " + queued)).isEqualTo("PENDING");
            assertThat(lab.root("node01", HISTORY + ended)).isEqualTo(ended + "|COMPLETED");
            assertThat(Long.parseLong(lab.submit("--hold"))).isGreaterThan(Long.parseLong(later));
            lab.play("site").changedNothing();
            lab.play("restore").changedNothing();
            lab.finish(running, "node02");
            lab.finish(queued, "node02");
            lab.await(HISTORY + queued + " | grep -q COMPLETED");

            lab.play("restore", "-e", "restore_overwrite=accounting").succeeded();
            assertThat(lab.root("node01", HISTORY + queued + "; ls /var/lib/hpcplay"))
                    .doesNotContain("COMPLETED")
                    .contains("accounting-replaced-");
        }
    }

    @Test
    void aBareHeadStartsEmptyWhenItIsToldTo(@TempDir Path folder) {
        try (LiveLab lab = LiveLab.up("restore-empty", Cluster.DEBIAN_13, folder, "node01", "node02")) {
            lab.groups("[head]\nnode01\n[workers]\nnode02\n");
            lab.settings("lmod_enabled: false");
            lab.play("site").succeeded();
            lab.hosts().replace("node01");
            assertThat(lab.play("restore").exited(2).output()).contains("holds no whole backup");

            lab.play("site", "-e", "slurm_start_without_state=true").succeeded();

            lab.assertTakesJobs("node02");
        }
    }
}
