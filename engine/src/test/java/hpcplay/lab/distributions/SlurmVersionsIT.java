package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.RpmRepository;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which Slurm real dnf and zypper install, on posed systems with empty packages. */
@Tag("lab")
@Tag("slow")
class SlurmVersionsIT {
    private static final String PLAYBOOK = "engine/src/test/resources/distributions/first-steps/versions.yml";

    private final PosingLab lab = PosingLab.shared();

    @ParameterizedTest
    @CsvSource({
        "rocky 9.4, /etc/yum.repos.d, 22.05.11, slurm-slurmctld slurm-slurmd",
        "sles 15.5, /etc/zypp/repos.d, 23.02.5, slurm-munge slurm-node"
    })
    void aNewNodeGetsTheClustersAndOnlyAnUpgradeMovesIt(String system, String sources, String first, String parts) {
        lab.pose(system);
        lab.playbook(PLAYBOOK).succeeded();
        lab.root("head", """
                echo '# Written by hpcplay' >/etc/slurm/slurm.conf
                echo '{"format": 1, "nodes": []}' >/etc/slurm/hpcplay-nodes.json""");
        lab.root("node", "rpm -qa 'slurm*' | xargs rpm -e");
        String folder = "/srv/shared/later-" + first;
        RpmRepository later =
                new RpmRepository().add("dbus", "9-1", "BuildArch: noarch").add("dbus-1", "9-1", "BuildArch: noarch");
        for (String version : List.of("23.11.1-1", "24.05.1-1")) {
            for (String name : ("slurm " + parts).split(" ", -1)) later.add(name, version, "BuildArch: noarch");
        }
        lab.build(later, folder);
        lab.onBoth("printf '[later]\\nname=later\\nbaseurl=file://%s\\ngpgcheck=0\\n' >%s/later.repo"
                .formatted(folder, sources));

        lab.playbook(PLAYBOOK).succeeded();
        assertThat(versions("slurm*")).containsOnly(first);

        lab.playbook(PLAYBOOK, "-e", "upgrading=true upgrade_slurm_version=23.11")
                .succeeded();
        assertThat(versions("slurm*")).containsOnly("23.11.1");
        assertThat(versions("dbus*")).contains("9");

        lab.playbook(PLAYBOOK, "-e", "upgrading=true").succeeded();
        assertThat(versions("slurm*")).containsOnly("24.05.1");
    }

    private List<String> versions(String names) {
        return lab.onBoth("rpm -qa --queryformat '%{VERSION}\\n' '" + names + "' | sort -u");
    }
}
