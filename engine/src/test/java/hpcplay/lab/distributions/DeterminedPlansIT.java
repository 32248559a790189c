package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What site.yml plans for Determined's admin node, on the systems that the lab has no image of. */
@Tag("lab")
class DeterminedPlansIT {
    private static final String ADMIN = "head";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RHEL_8    | java-17-openjdk-headless podman postgresql-server   | python3.11
            ALMA_8    | java-17-openjdk-headless podman postgresql-server   | python39
            RHEL_9    | java-17-openjdk-headless podman postgresql-server   |
            SLES_15   | java-17-openjdk-headless podman postgresql15-server | python311
            UBUNTU_22 | default-jre-headless podman4 postgresql             |
            UBUNTU_24 | default-jre-headless podman postgresql              |
            """)
    void packages(Posed system, String software, String python) {
        DryRun plan = system.plan();
        assertThat(plan.packages(ADMIN)).containsKeys(software.split(" "));
        assertThat(plan.packages(ADMIN).keySet().stream().filter(name -> name.matches("python3[.\\d]+")))
                .isEqualTo(python == null ? List.of() : List.of(python));
        assertThat(plan.packages("node").keySet()).noneMatch(name -> name.matches("java.*|.*jre.*|postgresql.*"));
    }

    @ParameterizedTest
    @CsvSource({"RHEL_8, 16", "ALMA_8, 13", "RHEL_9, 16", "ROCKY_9, 16"})
    void rhelChoosesAStreamAndCreatesTheFiles(Posed system, String stream) {
        assertThat(system.plan().commands(ADMIN))
                .containsSubsequence(
                        "dnf --assumeyes module switch-to postgresql:" + stream, "postgresql-setup --initdb");
    }

    @ParameterizedTest
    @EnumSource
    void servicesAndFiles(Posed system) {
        DryRun plan = system.plan();
        assertThat(plan.services(ADMIN)).contains("postgresql");
        assertThat(plan.added(ADMIN, "/etc/sudoers.d/determined"))
                .contains("determined ALL = (ALL, !root) NOPASSWD:SETENV: /usr/bin/sbatch");
        assertThat(plan.notes(ADMIN, "/etc/determined/master.yaml.hpcplay")).contains("new file, root:root 0600");
        assertThat(plan.output().contains("/var/lib/pgsql/data/pg_hba.conf")).isEqualTo(!system.isUbuntu());
    }

    @Test
    void slesGetsItsModulesAndLeavesInitdbToTheUnit() {
        assertThat(Posed.SLES_15.plan().commands(ADMIN))
                .contains(
                        "SUSEConnect --product sle-module-containers/15.5/x86_64",
                        "SUSEConnect --product sle-module-python3/15.5/x86_64")
                .noneMatch(command -> command.contains("initdb"));
    }

    @Test
    void anOldPodmanOrSlurmStopsTheRun() {
        PosingLab lab = PosingLab.shared();
        lab.pose("ubuntu 22.04");
        lab.onBoth("sed -i s/21.08.5/22.05.8/ /var/ubuntu/Packages; apt-get -qq update");
        Cluster.Run run = lab.site("-e", "determined_podman_package=").exited(2);
        assertThat(run.output())
                .containsPattern("head: Determined needs Podman 4.0.0 or later; found 3.4.4.*determined_podman_package")
                .containsPattern("head,node: Determined needs Slurm .* found 22.05.8")
                .contains("set determined_allow_unsupported to true");
        assertThat(run.recap().values()).allMatch(recap -> recap.changed() == 0);
    }
}
