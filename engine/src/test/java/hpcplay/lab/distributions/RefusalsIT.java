package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real runs that must stop before their first change. */
@Tag("lab")
class RefusalsIT {
    private final PosingLab lab = PosingLab.shared();

    @Test
    void anUnknownSystemOrAnOldRelease() {
        lab.pose("ubuntu 24.04");
        assertRefused("slurm_source=openhpc", "runs Ubuntu 24, where it must be distribution");
        claim("ID=arch");
        assertRefused("", "runs Archlinux", "RedHat 8, RedHat 9");
        claim("ID=rhel VERSION_ID=8.4");
        assertRefused("", "runs RedHat 8.4. Update it to 8.5 or later");
        claim("ID=sles VERSION_ID=15.2");
        assertRefused("", "runs SLES 15.2. Update it to 15.3 or later");
    }

    @Test
    void whatNeedsASubscription() {
        lab.pose("sles 15.4");
        assertRefused("", "needs a subscription to SUSE Linux Enterprise HPC");
        claim("ID=sles VERSION_ID=15.6");
        lab.root("node", "rm /etc/zypp/credentials.d/*");
        assertRefused("", "sle-module-hpc", "Run 'SUSEConnect --regcode CODE'", "repositories_enabled: false");

        lab.pose("rhel 9.0");
        assertRefused("slurm_source=openhpc", "runs RedHat 9.0, but OpenHPC needs 8.5 or 9.1");
        lab.root("node", "rm /etc/yum.repos.d/redhat.repo");
        assertRefused("", "node does not know the repository CodeReady Builder", "subscription-manager register");
    }

    @Test
    void slurmFromAnotherSource() {
        lab.pose("rocky 9.4");
        lab.root("node", "rpm -i /srv/shared/repositories/ohpc9/RPMS/noarch/slurm-ohpc-*");
        assertRefused("", "slurm_source is distribution, but node has slurm-ohpc-23.11.6", "Set slurm_source: openhpc");
    }

    private void claim(String fields) {
        lab.onBoth("printf '%s\\n' " + fields + " >/etc/os-release");
    }

    private void assertRefused(String variables, String... words) {
        Cluster.Run run = variables.isEmpty() ? lab.site() : lab.site("-e", variables);
        assertThat(run.exited(2).output()).contains(words);
        assertThat(run.recap().values()).allMatch(recap -> recap.changed() == 0);
    }
}
