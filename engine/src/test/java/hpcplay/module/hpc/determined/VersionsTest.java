package hpcplay.module.hpc.determined;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SLURM         | slurm 19.05.8                        | 19.05.8     | false
            SLURM         | 20.02                                | 20.02       | true
            SLURM         | slurm 20.02.0                        | 20.02.0     | true
            SLURM         | slurm-wlm 21.08.5                    | 21.08.5     | true
            SLURM         | slurm 22.05.4                        | 22.05.4     | true
            SLURM         | slurm 22.05.5                        | 22.05.5     | false
            SLURM         | slurm-wlm 22.05.8                    | 22.05.8     | false
            SLURM         | 22.05.8-4+deb12u3                    | 22.05.8     | false
            SLURM         | slurm 22.05.9                        | 22.05.9     | true
            SLURM         | slurm 22.05.11                       | 22.05.11    | true
            SLURM         | slurm 23.02.6                        | 23.02.6     | true
            JAVA          | java version "1.7.0_80"              | 1.7.0_80    | false
            JAVA          | openjdk version "1.8.0_392"          | 1.8.0_392   | true
            JAVA          | openjdk version "17.0.9" 2023-10-17  | 17.0.9      | true
            JAVA          | openjdk version "21" 2023-09-19      | 21          | true
            JAVA          | 2:1.21-76                            | 1.21        | true
            JAVA          | 7                                    | 7           | false
            PYTHON        | Python 3.7.17                        | 3.7.17      | false
            PYTHON        | Python 3.8.0                         | 3.8.0       | true
            PYTHON        | Python 3.10.12                       | 3.10.12     | true
            PODMAN        | podman version 3.4.4                 | 3.4.4       | false
            PODMAN        | podman version 4.0.0                 | 4.0.0       | true
            PODMAN        | 4:4.9.4-16.el9_4                     | 4.9.4       | true
            POSTGRESQL    | 12.22                                | 12.22       | false
            POSTGRESQL    | 13.0                                 | 13.0        | true
            POSTGRESQL    | 17.6 (Debian 17.6-0+deb13u1)         | 17.6        | true
            LAUNCHER      | 3.3.7-0                              | 3.3.7       | false
            LAUNCHER      | 3.3.8-0                              | 3.3.8       | true
            WORKER_PODMAN | podman version 3.3.0                 | 3.3.0       | false
            WORKER_PODMAN | podman version 3.3.1                 | 3.3.1       | true
            SINGULARITY   | singularity version 3.6.4-1.el7      | 3.6.4       | false
            SINGULARITY   | singularity version 3.7.0            | 3.7.0       | true
            SINGULARITY   | singularity-ce version 3.11.4-jammy  | 3.11.4      | true
            APPTAINER     | apptainer version 0.1.0              | 0.1.0       | false
            APPTAINER     | apptainer version 1.0.0              | 1.0.0       | true
            ENROOT        | 3.3.1                                | 3.3.1       | false
            ENROOT        | 3.4.0                                | 3.4.0       | true
            NVIDIA_DRIVER | 450.51.06                            | 450.51.06   | false
            NVIDIA_DRIVER | 450.80.02                            | 450.80.02   | true
            NVIDIA_DRIVER | 450.102.04                           | 450.102.04  | true
            PBS           | pbs_version = 19.2.8                 | 19.2.8      | false
            PBS           | pbs_version = 20.0.1                 | 20.0.1      | false
            PBS           | pbs_version = 2021.1.1               | 2021.1.1    | false
            PBS           | pbs_version = 2021.1.2               | 2021.1.2    | true
            PBS           | pbs_version = 23.06.06               | 23.06.06    | true
            PBS           | pbs_version = 2022.1.1.20220926110806 | 2022.1.1.20220926110806 | true
            """)
    void judgesEachBoundary(Software software, String printed, String read, boolean accepted) {
        Version version = Software.versionIn(printed).orElseThrow();
        assertThat(version.text()).isEqualTo(read);
        assertThat(software.accepts(version)).isEqualTo(accepted);
    }

    @Test
    void passesOverNumbersInAWarning() {
        assertThat(Software.versionIn("Picked up JAVA_TOOL_OPTIONS: -Xmx2g\nopenjdk version \"17.0.9\""))
                .contains(Version.of("17.0.9"));
        assertThat(Software.versionIn("error while loading libslurm.so.38")).isEmpty();
    }

    @Test
    void theModuleNamesEachProblemWithItsWayOut(@TempDir Path folder) {
        Project.Ran ran = new Project(folder).tasks("""
                - determined_versions:
                    versions: {slurm: 22.05.8, podman: 3.4.4, worker_podman: 3.4.4, java: null, python: ""}
                  register: judged
                - debug: {msg: "{{ judged.problems | map(attribute='name') | join('+') }}: {{ judged.problems[0].message }}"}
                """).exited(0);
        assertThat(ran.out())
                .contains("slurm+python+podman: Determined needs Slurm 20.02 or later, but not 22.05.5 to 22.05.8;"
                        + " found 22.05.8. Use a release with a later Slurm");
    }

    @Test
    void theModuleRefusesAnUnknownProgramAndABareDecimal(@TempDir Path folder) {
        Project project = new Project(folder);
        assertThat(project.tasks("- determined_versions: {versions: {slrum: 22.05.8}}")
                        .exited(2)
                        .out())
                .contains("versions has no key 'slrum'", "slurm");
        assertThat(project.tasks("- determined_versions: {versions: {python: 3.10}}")
                        .exited(2)
                        .out())
                .contains("must be in quotes");
    }
}
