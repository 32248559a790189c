package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipTest {
    private static final List<String> SYSTEM = List.of("python3", "-m", "pip");

    private final CannedHost host = new CannedHost().says(new PipPackages(SYSTEM), "Alpha_Lib==1.4.2\nbeta==2.0rc1\n");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a              | 1.0         | true
            a==1           | 1.0.0       | true
            a==1.4.*       | 1.40        | false
            a~=1.4.1       | 1.4.9       | true
            a~=1.4.1       | 1.5         | false
            a>=1.9,<2      | 1.10        | true
            a>=2           | 2.0rc1      | false
            a>2.0.dev1     | 2.0a1       | true
            a>=2.0.post1   | 2.0         | false
            a<1!0          | 2024.1      | true
            a[b] != 1.0    | 1.0+cu121   | false
            a==1.0+cpu     | 1.0+cu121   | false
            """)
    void comparesVersions(String requirement, String version, boolean admitted) {
        assertThat(new PipRequirement(requirement).admits(version)).isEqualTo(admitted);
    }

    @Test
    void putsTogetherWhatCommasSplit() {
        assertThat(PipRequirement.listed(List.of("a>1", "<2", "b[c", "d]", "e,f!=3")))
                .map(PipRequirement::text)
                .containsExactly("a>1,<2", "b[c,d]", "e", "f!=3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: [alpha-lib, new]          | package new (pip): install (known after apply)
            {name: beta, version: '2.1'}    | package beta (pip): 2.0rc1 -> 2.1
            {name: ALPHA.lib, state: absent} | package alpha-lib (pip): remove 1.4.2
            """)
    void aDryRunForeseesAChangeOnce(String arguments, String note) {
        assertThat(host.notes("pip", arguments)).containsExactly(note);
        assertThat(host.run("pip", arguments).result().changed()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{name: beta, state: latest}", "{name: beta, extra_args: -U}", "name: ./beta.whl"})
    void whatOnlyPipKnowsCountsAsAChange(String arguments) {
        assertThat(host.run("pip", arguments).result().changed()).isTrue();
    }

    @Test
    void aDryRunReadsARequirementsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("r.txt"), "--no-index\r\nalpha_lib>=1 # why\r\n\r\nnew==3");
        assertThat(host.notes("pip", "requirements: " + file)).containsExactly("package new (pip): install 3");
    }

    @Test
    void aDryRunMakesAnEnvironmentOnce() {
        assertThat(host.notes("pip", "{name: a==1, virtualenv: /opt/env}"))
                .containsExactly("/opt/env: new virtual environment", "package a (pip): install 1");
        assertThat(host.notes("pip", "{name: a==1, virtualenv: /opt/env}")).isEmpty();
    }

    @Test
    void aRealRunBelievesPipAndKeepsASecretOffTheScript() throws IOException {
        Path pip = Files.writeString(folder.resolve("pip"), """
                #!/bin/sh
                [ "$1" = list ] && echo a==1 || printf '%s\\n' 'Successfully installed b' "$@" "$PIP_INDEX_URL"
                """);
        assertThat(pip.toFile().setExecutable(true)).isTrue();
        Project project = new Project(folder);
        Project.Ran ran = project.tasks(
                """
                - pip: {name: a, executable: %s, extra_args: "-i 'file:///{{ index_token }}'"}
                  register: ran
                - assert: {that: "ran is changed and ran.stdout_lines[1:] == ['install', 'a', 'file:///' ~ index_token]"}
                """.formatted(pip), "-e", "index_token=open;sesame", "-v", "--save-scripts", folder + "/scripts");
        assertThat(ran.exited(0).all()).doesNotContain("sesame");
        assertThat(project.program("grep", "-rl", "sesame", ".hpcplay", "scripts")
                        .exited(1)
                        .out())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: [a, b], version: '1'           | one name without bounds
            name: a>1, version: '2'              | one name without bounds
            name: a, version: '1', state: latest | not both
            name: --user                         | 'extra_args'
            name: a, extra_args: "'"             | quote
            name: a, umask: 9                    | octal
            name: a, executable: pip2            | install pip
            name: a, virtualenv: /e, virtualenv_command: python3 -m venv, virtualenv_python: p | venv cannot
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("pip", "{" + arguments + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
