package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What site.yml says before its first change about features that a system lacks, or has in too old a version. */
@Tag("lab")
@Tag("slow")
class FeatureChecksIT {
    private final PosingLab lab = PosingLab.shared();

    @Test
    void whatRhelLacksIsRefused() {
        lab.pose("rhel 9.4");
        assertRefused("firewall_back_end=ufw", "which RedHat 9 does not package", "firewall_back_end to firewalld");
        assertRefused("{nvidia_repository_keys: []}", "nvidia_repositories needs their keys");
        assertRefused("container_runtime=enroot", "RedHat 9 has no package for it", "the path of its .rpm file");
        assertRefused("container_runtime_package=podman.deb", "paths of .rpm files");
        assertRefused("container_runtime=none", "Determined runs every task in a container, but node has no runtime");
    }

    @Test
    void whatAnOldLmodCannotReadIsRefused() {
        lab.pose("ubuntu 22.04");
        assertRefused("{lmod_modulefiles: [{name: a, depends_on: b}]}", "too old for the key 'depends_on'");
    }

    @Test
    void whatIsInTheWayOrTooOldIsNamed() {
        lab.pose("rhel 9.4");
        lab.root("node", """
                cd /usr/local/bin
                printf '#!/bin/sh\\necho "Driver Version : 450.51.06"\\n' >nvidia-smi
                printf '#!/bin/sh\\n[ "$3" = firewalld ] || exec /bin/systemctl "$@"\\n' >systemctl
                chmod +x nvidia-smi systemctl""");
        Cluster.Run run = lab.site("--dry-run", "-e", "cluster_firewall=false container_runtime=apptainer");
        assertThat(run.succeeded().output())
                .containsSubsequence(
                        "firewalld runs on node, and blocks the cluster",
                        "Determined needs the NVIDIA driver 450.80 or later; found 450.51.06 on node",
                        "changed: [");
        assertThat(new DryRun(run.output()).packages("node")).containsKeys("apptainer", "apptainer-suid");
    }

    private void assertRefused(String variables, String... words) {
        Cluster.Run run = lab.site("-e", variables);
        assertThat(run.exited(2).output()).contains(words);
        assertThat(run.recap().values()).allMatch(recap -> recap.changed() == 0);
    }
}
