package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real runs on a posed Rocky 9, as far as empty packages go. */
@Tag("lab")
@Tag("slow")
class FirstStepsIT {
    private static final String FILES = "engine/src/test/resources/distributions/first-steps/";
    private static final String BUILT = "/srv/shared/first-steps/RPMS/noarch/";

    private final PosingLab lab = PosingLab.shared();

    @Test
    void openHpcReplacesEpelsSlurmAndWhatPackagesBroughtIsMended() {
        lab.pose("rocky 9.4");
        lab.root("head", """
                set -e
                rpmbuild --quiet -bb -D '_topdir /srv/shared/first-steps' /srv/shared/distributions/first-steps/lab.spec
                rpm -i %sslurm-examples-*
                useradd --system --home-dir /run/munge munge
                install -d -o munge -g munge /run/munge""".formatted(BUILT));
        lab.onBoth("rm /etc/yum.repos.d/epel.repo");

        run().succeeded();
        assertThat(lab.root("node", "grep ^exclude /etc/yum.repos.d/epel.repo")).isEqualTo("exclude=nginx slurm*");
        assertThat(lab.root("node", "dnf -q repoquery --queryformat '%{name} %{reponame}'")
                        .lines())
                .contains("msmtp epel", "slurm-ohpc OpenHPC", "lab crb")
                .doesNotContain("slurm epel");
        assertThat(lab.root("node", "rpm -qa 'slurm*' --queryformat '%{name}\\n'")
                        .lines())
                .containsExactlyInAnyOrder("slurm-ohpc", "slurm-slurmd-ohpc");
        assertThat(lab.root("head", "stat -c %u:%g /run/munge; getent passwd munge"))
                .startsWith("64031:64031")
                .contains(":/run/munge:");
        assertThat(lab.root("head", "grep ^StoragePass= /etc/slurm/slurmdbd.conf"))
                .matches("StoragePass=\\p{XDigit}{48}");
        run().changedNothing();

        lab.root("head", "echo NodeName=spare >>/etc/slurm/slurm.conf");
        assertThat(run().exited(2).output()).contains("the head has a slurm.conf but no record of spare");
    }

    private Cluster.Run run() {
        String variables = "slurm_source=openhpc repositories_epel_package=" + BUILT + "epel-release-1-1.noarch.rpm";
        return lab.playbook(FILES + "site.yml", "-i", FILES + "spare", "--limit", "head,node", "-e", variables);
    }
}
