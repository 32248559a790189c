package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Slurm with stand-ins for GPUs: device files from mknod, and a script for nvidia-smi. */
@Tag("lab")
@Tag("slow")
class GpuIT {
    private static final String GROUPS = "[head]\nnode01\n[workers]\nnode01\n";
    private static final String START_JOB = "sbatch -o /dev/null --gres=gpu:pascal:1 --wrap 'sleep 900';"
            + " until squeue -h -t running | grep -q .; do sleep 0.5; done";
    private static final String END_JOB = "scancel --me; while squeue -h | grep -q .; do sleep 0.5; done";
    private static final String CONTROLLER = "systemctl show --property InvocationID slurmctld";

    @Test
    void declaredGpusAreScheduledAndChangeOnlyWhenNoJobHoldsThem(@TempDir Path folder) {
        try (Cluster hosts = Cluster.up("gres", Cluster.DEBIAN_12, "node01")) {
            SlurmLab lab = new SlurmLab(hosts, hosts.inventory(folder, GROUPS));
            assertThat(lab.site("-e", "slurm_gres=gpu:pascal:2").exited(2).output())
                    .contains("/dev/nvidia[0-1], which it does not have");
            lab.root("node01", "! id slurm && mknod /dev/nvidia0 c 1 3 && mknod /dev/nvidia1 c 1 3");
            lab.site("-e", "slurm_gres=gpu:pascal:2").succeeded();
            assertThat(visibleDevices(lab, "node01", "gpu:pascal:1")).isEqualTo("0");

            lab.user("node01", START_JOB);
            String controller = lab.root("node01", CONTROLLER);
            assertThat(lab.site("-e", "slurm_gres=gpu:volta:1 slurm_features=ssd")
                            .succeeded()
                            .output())
                    .contains("stay as they are (gpu:pascal:2)");
            assertThat(lab.root("node01", CONTROLLER)).isEqualTo(controller);
            assertThat(lab.user("node01", "squeue -h -o %T; sinfo -h -o '%G %f'"))
                    .isEqualTo("RUNNING\ngpu:pascal:2 " + lab.user("node01", "uname -m") + ",ssd");

            lab.user("node01", END_JOB);
            lab.site("-e", "slurm_gres=gpu:volta:1").succeeded();
            assertThat(visibleDevices(lab, "node01", "gpu:volta:1")).isEqualTo("0");

            lab.site("-e", "slurm_gres=none").succeeded();
            assertThat(lab.user("node01", "sinfo -h -o %G; ls /etc/slurm"))
                    .startsWith("(null)")
                    .doesNotContain("gres.conf");
        }
    }

    @Test
    void theDriverIsInstalledAndItsGpusSurviveARebootAndAFault(@TempDir Path folder) {
        try (Cluster hosts = Cluster.up("nvidia", Cluster.DEBIAN_13, "node01", "node02")) {
            SlurmLab lab = new SlurmLab(hosts, hosts.inventory(folder, GROUPS + """
                    node02
                    [workers:vars]
                    nvidia_driver=true
                    nvidia_container_toolkit=true
                    nvidia_repositories=deb [trusted=yes] file:/srv/nvidia trixie vendor
                    """));
            hosts.share(Path.of("src/test/resources/nvidia").toAbsolutePath());
            lab.root("node02", "sh /srv/shared/nvidia/pose");
            installsTheDriver(lab);
            rebootsUnaided(lab);
            keepsAJobThroughAFault(lab);
        }
    }

    private static void installsTheDriver(SlurmLab lab) {
        assertThat(lab.site("--dry-run").succeeded().output()).contains("nvidia-kernel-dkms", "main contrib non-free");
        assertThat(lab.root("node02", "cat /etc/apt/sources.list; ls /etc/modprobe.d || :"))
                .doesNotContain("contrib", "nouveau");

        assertThat(lab.site().succeeded().output())
                .contains("New GPU drivers need a reboot of node02", "nouveau holds the card");
        assertThat(lab.root("node02", "cat /boot/initrd.img-lab")).contains("blacklist nouveau");
        lab.root("node01", "! command -v nvidia-smi");

        lab.site("-e", "cluster_reboot=true").succeeded();
        assertThat(visibleDevices(lab, "node02", "gpu:volta:1")).isEqualTo("2");
        lab.site().changedNothing();
    }

    private static void rebootsUnaided(SlurmLab lab) {
        lab.hosts()
                .hpcplay(
                        "engine/src/test/resources/nvidia/reboot.yml",
                        "-i",
                        lab.inventory().toString())
                .succeeded();
        assertThat(visibleDevices(lab, "node02", "gpu:pascal:2")).isEqualTo("0,1");
        assertThat(lab.root("node02", "cat /run/cdi/nvidia.yaml")).contains("/dev/nvidia2");
    }

    private static void keepsAJobThroughAFault(SlurmLab lab) {
        lab.user("node01", START_JOB);
        lab.root("node02", "printf '#!/bin/sh\\nsleep 600\\n' | install /dev/stdin /usr/local/bin/nvidia-smi");
        assertThat(lab.site("-e", "slurm_gpu_wait_seconds=1").succeeded().output())
                .contains("3 of 3 GPUs are missing: node02 (nvidia-smi does not answer");
        assertThat(lab.user("node01", "squeue -h -o %T; sinfo -h -n node02 -o '%G %T %E'"))
                .isEqualTo("RUNNING\ngpu:pascal:2,gpu:volta:1 draining hpcplay: GPUs are missing");

        lab.root("node02", "rm /usr/local/bin/nvidia-smi");
        lab.site().succeeded();
        assertThat(lab.user("node01", "squeue -h -o %T")).isEqualTo("RUNNING");
        assertThat(visibleDevices(lab, "node02", "gpu:pascal:1")).isEqualTo("1");
    }

    private static String visibleDevices(SlurmLab lab, String node, String gres) {
        return lab.user(
                "node01",
                "srun --quiet --immediate=90 -w %s --gres=%s printenv CUDA_VISIBLE_DEVICES".formatted(node, gres));
    }
}
