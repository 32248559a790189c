package hpcplay.module.command;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RawAndScriptTest {
    private final LocalHost host = new LocalHost();

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void writeScript() {
        project = new Project(folder).write("files/my script", """
                #!/bin/sh
                printf '%s|' "${0##*/}" "$PWD" "$@" "$(cat)" >>ran
                """);
    }

    @AfterEach
    void disconnect() {
        host.close();
    }

    @Test
    void rawKeepsItsOutputWholeAndFailsWithItsStatus() {
        assertThat(host.run("raw", "_raw_params: echo out; echo err >&2; exit 3"))
                .containsAllEntriesOf(
                        Map.of("changed", "True", "failed", "True", "rc", "3", "stdout", "out\n", "stderr", "err\n"));
    }

    @Test
    void rawTakesAnAssignmentAsTextAndOnlyExecutableAsItsOwn() {
        project.tasks("- raw: word=kept; echo $word {1..2} >{{ out }}/ran executable='/usr/bin/env bash'")
                .exited(0);
        assertThat(project.read("ran")).isEqualTo("kept 1 2\n");
    }

    @Test
    void aScriptGetsItsArgumentsRunsOnceAndLeavesNoCopy() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        String task = """
                - script: '"my script" "a  b" c=$((1 + 1)) chdir={{ out }} creates={{ out }}/ran'
                  environment: {TMPDIR: '{{ out }}/tmp'}
                """;
        assertThat(project.tasks(task).exited(0).recap("n1")).contains("changed=1");
        assertThat(project.tasks(task).exited(0).recap("n1")).isEqualTo("skipped=1");
        assertThat(project.read("ran")).isEqualTo("my script|%s|a  b|c=2||".formatted(folder));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aDryRunRunsNeitherAndItsStoredScriptRunsBoth() {
        String tasks = """
                - script: {cmd: my\\ script, chdir: '{{ out }}'}
                - raw: echo raw >>{{ out }}/ran
                """;
        assertThat(project.tasks(tasks, "--dry-run", "--save-scripts", folder + "/saved")
                        .exited(0)
                        .recap("n1"))
                .contains("changed=2");
        assertThat(folder.resolve("ran")).doesNotExist();
        project.program("env", "XDG_STATE_HOME=" + folder, "sh", "saved/n1.sh").exited(0);
        assertThat(project.read("ran")).isEqualTo("my script|%s||raw\n".formatted(folder));
    }

    @Test
    void anEncryptedScriptRunsAndIsNotRecorded() {
        project.write("password", "word\n").write("files/secret.sh", "echo hunter2 | tr a-z A-Z >\"$1\"\n");
        String password = "--vault-password-file=" + folder + "/password";
        Project.hpcplay("vault", "encrypt", password, folder + "/files/secret.sh")
                .exited(0);
        project.tasks("- script: secret.sh {{ out }}/ran", password).exited(0);
        assertThat(project.read("ran")).isEqualTo("HUNTER2\n");
        project.program("grep", "-r", "hunter2", ".hpcplay").exited(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            script: nothing.sh                          | there is no 'nothing.sh'
            script: {cmd: ' '}                          | give the script's name first
            script: '{{ out }}/files'                   | not a regular file
            script: {cmd: my\\ script, chdir: here}     | must be an absolute path
            script: {cmd: my\\ script, chdir: /nothing} | cannot enter the directory /nothing
            raw: echo chdir=/                           | raw has no parameter 'chdir'
            """)
    void refuses(String task, String message) {
        Project.Ran ran = project.tasks("- " + task);
        assertThat(ran.status()).isNotZero();
        assertThat(ran.all()).contains(message);
    }
}
