package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The roles' path for machines that confine jobs. Containers pose as such machines, while their slurmd runs on a
 * cgroup.conf of its own.
 */
@Tag("lab")
@Tag("slow")
class ConfinedSiteIT {
    /** The memory controller is there unless /etc/lacks-memory holds the present boot's id. */
    private static final String POSE = """
            cd /usr/local/bin
            printf '#!/bin/sh\\nexit 1\\n' >systemd-detect-virt
            printf '#!/bin/sh\\nmkdir -p /boot/grub; : >/boot/grub/grub.cfg\\n' >update-grub
            /bin/cat >cat <<'END'
            #!/bin/sh
            case $1 in
              /proc/self/cgroup) echo 0::/ ;;
              /sys/fs/cgroup/cgroup.controllers)
                if grep -qsf /etc/lacks-memory /proc/sys/kernel/random/boot_id; then echo cpuset; else echo cpuset memory; fi ;;
              *) exec /bin/cat "$@" ;;
            esac
            END
            chmod +x *
            mkdir /etc/unconfined; ln -s /etc/slurm/slurm.conf /etc/unconfined/
            echo CgroupPlugin=%PLUGIN% >/etc/unconfined/cgroup.conf
            echo SLURM_CONF=/etc/unconfined/slurm.conf >/etc/default/slurmd""";

    private static final String LOSE_MEMORY = "cp /proc/sys/kernel/random/boot_id /etc/lacks-memory";
    private static final String BOOT = "cat /proc/sys/kernel/random/boot_id";
    private static final String NO_CGROUPS =
            "{\"slurm_conf\": {\"ProctrackType\": \"proctrack/linuxproc\", \"TaskPlugin\": null}}";

    @ParameterizedTest
    @CsvSource({"trixie, disabled", "bookworm, cgroup/v1"})
    void aWorkerIsKeptOutUntilItsRebootWhichWaitsForJobs(String suite, String plugin, @TempDir Path folder) {
        try (SlurmLab lab = SlurmLab.up("confined", suite, folder)) {
            lab.onAll(POSE.replace("%PLUGIN%", plugin));
            lab.site("-e", NO_CGROUPS).succeeded();
            assertThat(lab.root("node02", "cat /etc/slurm/cgroup.conf")).contains("ConstrainRAMSpace=yes");

            lab.user("node01", "sbatch -o /dev/null -w node02 --wrap 'sleep 900'");
            lab.root("node02", LOSE_MEMORY);
            lab.root("node03", LOSE_MEMORY);
            assertThat(lab.site("-e", NO_CGROUPS).succeeded().output())
                    .contains("need a reboot of node[02-03]", "cluster_reboot is not true")
                    .contains("cannot confine jobs: node[02-03]");
            assertThat(lab.root("node03", "cat /etc/default/grub.d/*")).contains("cgroup_enable=memory swapaccount=1");
            assertThat(lab.onAll("systemctl is-active slurmd || :")).containsExactly("active", "active", "inactive");
            assertThat(lab.user("node01", "sinfo -h -R -o '%N %E'"))
                    .isEqualTo("node[02-03] hpcplay: cannot confine jobs");
            lab.site("-e", NO_CGROUPS).changedNothing();

            String busyBoot = lab.root("node02", BOOT);
            assertThat(lab.site("-e", NO_CGROUPS, "-e", "cluster_reboot=true")
                            .succeeded()
                            .output())
                    .contains("need a reboot of node02", "jobs are running there");
            assertThat(lab.root("node02", BOOT)).isEqualTo(busyBoot);
            assertThat(lab.user("node01", "srun -w node03 --immediate=30 hostname"))
                    .isEqualTo("node03");

            lab.user("node01", "scancel --me; while squeue -h | grep -q .; do sleep 1; done");
            lab.site("-e", NO_CGROUPS, "-e", "cluster_reboot=true").succeeded();
            lab.assertJobRunsOnAllNodes();
        }
    }
}
