package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What takes a process of its own: signals, and the script that starts hpcplay again. */
class ProcessIT {
    private static final String JAR =
            Path.of("target/hpcplay.jar").toAbsolutePath().toString();
    private static final String WRITE = """
            - hosts: all
              gather_facts: false
              tasks:
                - template: {src: word.j2, dest: "{{ out }}/{{ target | default('conf') }}-{{ inventory_hostname }}"}
            """;

    @TempDir
    Path folder;

    private static String[] hpcplay(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(Stream.of("env", "-u", "HPCPLAY_STATE", java, "-jar", JAR), Stream.of(arguments))
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource({"TERM, interrupted", "KILL, unfinished"})
    void aRunThatIsCutShortLeavesARecordThatCanBeRolledBack(String signal, String outcome) throws Exception {
        Project project = new Project(folder).write("conf", "old\n").write("site.yml", """
                - hosts: n1
                  gather_facts: false
                  tasks:
                    - copy: {dest: conf, content: "new\\n"}
                    - shell: echo >waiting; read -r nothing <released
                """);
        project.program("mkfifo", "waiting", "released").exited(0);
        Process process = new ProcessBuilder(hpcplay("site.yml", "-i", "hosts"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(project.path("log").toFile())
                .start();
        project.program("timeout", "60", "cat", "waiting").exited(0);
        project.program("sh", "-c", "kill -" + signal + " " + process.pid()).exited(0);
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        project.program("timeout", "5", "sh", "-c", "echo >released");

        assertThat(project.records("history").exited(0).out()).contains(outcome);
        assertThat(project.records("show", "last").exited(0).out())
                .contains("+new", "command: the outcome is unknown", project.path("site.yml") + "\n");
        project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.read("conf")).isEqualTo("old\n");
    }

    @Test
    void rerunRepeatsTheRunOrRunsAnotherPlaybookEvenWithoutTheOriginals() {
        Project project = new Project(folder)
                .write("site/hosts", "n[1:2] ansible_connection=local\n")
                .write("site/group_vars/all.yml", "word: stored\n")
                .write("site/templates/word.j2", "{{ word }} {{ flag }}")
                .write("site/site.yml", WRITE)
                .write(
                        "upgrade.yml",
                        "- {hosts: all, gather_facts: false, tasks: [debug: {msg: 'up {{ word }} {{ flag }}'}]}");
        project.program(hpcplay(
                        "site/site.yml",
                        "-i",
                        "site/hosts",
                        "-l",
                        "n1",
                        "-e",
                        "flag=\"it's $1\" out=" + folder,
                        "--save-scripts",
                        "saved"))
                .exited(0);

        assertThat(project.tree("saved/inputs"))
                .contains("word.j2 f "
                        + project.program("stat", "--printf=%a", "site/templates/word.j2")
                                .out());
        project.write("conf-n1", "drift");
        project.program("saved/rerun.sh", "--check", "--detailed-exit-code").exited(3);
        assertThat(project.program("saved/rerun.sh").exited(0).err()).isEmpty();
        assertThat(project.read("conf-n1")).isEqualTo("stored it's $1");
        assertThat(project.path("conf-n2")).doesNotExist();

        project.write("site/group_vars/all.yml", "word: today\n");
        assertThat(project.program("env", "HPCPLAY_INPUTS=current", "saved/rerun.sh", "upgrade.yml")
                        .exited(0)
                        .out())
                .contains("up today it's $1");

        project.program("rm", "-r", "site").exited(0);
        assertThat(project.program("saved/rerun.sh", "upgrade.yml").exited(0).all())
                .contains("up stored it's $1", "its copies are used");
        project.program("saved/rerun.sh", "-e", "target=copy").exited(0);
        assertThat(project.read("copy-n1")).isEqualTo("stored it's $1");
    }
}
