package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(folder);
    }

    private Project.Ran save(String tasks, String... options) {
        return project.tasks(
                tasks,
                Stream.concat(Stream.of("--save-scripts", folder + "/saved"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private Project.Ran script(String... arguments) {
        Tools.assertShellcheckPasses(project, "saved/n1.sh", "saved/rerun.sh");
        return project.program(Stream.concat(Stream.of("sh", "saved/n1.sh"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private void remove(String... names) {
        project.program(Stream.concat(Stream.of("rm", "-rf"), Stream.of(names)).toArray(String[]::new))
                .exited(0);
    }

    @Test
    void aSecondRunRepeatsOnlyArbitraryCommands() {
        project.play("""
                - hosts: n1
                  gather_facts: false
                  environment: {WORD: "it's"}
                  tasks:
                    - {name: Write the file, copy: {dest: "{{ out }}/conf", content: "a\\n"}, notify: Reload}
                    - shell: echo "always $WORD" >>log chdir={{ out }}
                    - shell: echo once >>{{ out }}/log; touch {{ out }}/flag creates={{ out }}/fla*
                    - {shell: exit 7, register: odd, failed_when: odd.rc != 7}
                    - {shell: "echo read >>{{ out }}/reads", check_mode: false, changed_when: false}
                    - {shell: "echo try >>{{ out }}/tries; [ $(wc -l <{{ out }}/tries) -ge 3 ]", retries: 5, delay: 0}
                  handlers:
                    - {name: Reload, shell: "echo handler >>{{ out }}/log"}
                """, "--save-scripts", folder + "/saved").exited(0);
        remove("conf", "log", "flag", "reads", "tries");

        script().exited(0);
        assertThat(project.read("tries")).hasLineCount(3);
        script().exited(0);
        assertThat(project.read("log")).isEqualTo("always it's\nonce\nhandler\nalways it's\n");
        assertThat(project.path("reads")).doesNotExist();
        assertThat(project.read("saved/n1.sh")).contains("\n# Write the file\n");

        remove("conf");
        script().exited(0);
        assertThat(project.read("log")).endsWith("always it's\nhandler\n");
    }

    @Test
    void itStopsAtAnErrorAndAtAFileThatItDoesNotRecognise() {
        project.write("conf", "a\n").write("needed", "");
        save("""
                - command: cat {{ out }}/needed
                - {name: Edit, lineinfile: {path: "{{ out }}/conf", line: b}}
                - file: {path: "{{ out }}/later", state: directory}
                """).exited(0);
        remove("later");
        project.write("conf", "somebody's own\n");
        assertThat(script().exited(1).err())
                .contains("stopped at the task 'Edit'", "conf is neither as the run found it");
        assertThat(project.read("conf")).isEqualTo("somebody's own\n");

        project.write("conf", "a\n");
        remove("needed");
        assertThat(script().exited(1).err()).contains("it failed");
        assertThat(project.read("conf")).isEqualTo("a\n");
        assertThat(project.path("later")).doesNotExist();
    }

    @Test
    void commandsFindTheirFilesOnEveryRun() {
        save("""
                - copy: {dest: "{{ out }}/install.sh", content: "echo installed >>log\\n"}
                - command: sh install.sh chdir={{ out }}
                - file: {path: "{{ out }}/install.sh", state: absent}
                - copy: {dest: "{{ out }}/grown", content: "one\\n"}
                - shell: echo two >>{{ out }}/grown
                - block: [shell: "mkdir -p {{ out }}/half; exit 1"]
                  rescue: [copy: {dest: "{{ out }}/half/mended", content: x}]
                - {shell: "echo x >>{{ out }}/polls; wc -l <{{ out }}/polls", register: polls, until: polls.stdout == '3', delay: 0}
                - wait_for: {path: "{{ out }}/grown"}
                """).exited(0);
        remove("log", "grown", "half", "polls");
        script().exited(0);
        assertThat(project.read("polls")).hasLineCount(3);
        assertThat(script().exited(0).err()).doesNotContain("changed");
        assertThat(project.read("log") + project.read("half/mended")).isEqualTo("installed\ninstalled\nx");
        assertThat(project.path("install.sh")).doesNotExist();
    }

    @Test
    void theScriptOfAFailedRunSaysThatItIsNotWhole() {
        save("- file: {path: '{{ out }}/made', state: directory}\n- command: 'false'")
                .exited(2);
        assertThat(script().exited(1).err()).contains("as far as the run came");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            db_password: marker         | - copy: {dest: "{{ out }}/a", content: "pw={{ db_password }}"}
            secret_key: marker          | - debug:
            passwords: [marker]         | - debug:
            db_password:\\n  marker    | - debug:
            size: 1                     | - {shell: "echo marker >{{ out }}/a", no_log: true}
            """)
    void secretsAreKnownByNameOrByUse(String variables, String task) {
        project.write("group_vars/all.yml", variables.replace("\\n", "\n"));
        assertThat(save(task, "--diff").exited(0).all()).doesNotContain("marker");
        assertThat(project.program("grep", "-rl", "marker", "saved", ".hpcplay").out())
                .isEmpty();
    }

    @Test
    void noLogHidesAModulesCommandOnlyIfThatHoldsData() {
        project.write("files/a", "a")
                .write("open/keep", "")
                .program("tar", "-cf", "a.tar", "files")
                .exited(0);
        save("""
                - {name: Open, unarchive: {src: "{{ out }}/a.tar", dest: "{{ out }}/open", remote_src: true}, no_log: true}
                - file: {path: "{{ out }}/files/a", state: absent}
                - name: Hidden
                  unarchive: {src: "{{ out }}/a.tar", dest: "{{ out }}", remote_src: true, extra_opts: [--exclude=marker]}
                  no_log: true
                """).exited(0);
        assertThat(project.program("grep", "-rl", "marker", "saved", ".hpcplay").out())
                .isEmpty();
        assertThat(project.read("saved/n1.sh")).contains("tar -x", "task=Hidden\ncannot 'its arguments hold a secret");
    }

    @Test
    void itRefusesAHostOfAnotherName() {
        save("- file: {path: '{{ out }}/made', state: directory}").exited(0);
        remove("made");
        project.write(
                "saved/n1.sh",
                project.read("saved/n1.sh").replaceFirst("(?m)^require_host [^(]*?$", "require_host elsewhere"));
        assertThat(script().exited(1).err()).contains("the script for elsewhere", "--any-host");
        assertThat(project.path("made")).doesNotExist();
        script("--any-host").exited(0);
        assertThat(project.path("made")).isDirectory();
    }

    @Test
    void secretsAreNamedAndCheckedFirstButStoredNowhere() throws IOException {
        project.write("group_vars/all.yml", "word: marker-variable\n")
                .write("files/key", "marker-file")
                .write("open.yml", "size: 1\n");
        Files.setPosixFilePermissions(project.path("files/key"), PosixFilePermissions.fromString("rw-------"));
        save("""
                - include_vars: open.yml
                - file: {path: "{{ out }}/host", state: directory}
                - copy: {src: key, dest: "{{ out }}/host/key", mode: "0644"}
                - {copy: {content: "{{ word | upper }}{{ extra }}", dest: "{{ out }}/host/word"}, no_log: true}
                - lineinfile: {path: "{{ out }}/host/word", line: more}
                - {slurp: {src: "{{ out }}/files/key"}, register: key}
                - {name: Feed, shell: "cat >{{ out }}/host/fed", args: {stdin: "{{ key.content | b64decode }}"}}
                - {name: Tell, shell: "echo {{ key.content | b64decode }} >{{ out }}/host/told"}
                - {shell: 'echo "$KEY" >{{ out }}/host/exported', environment: {KEY: "{{ key.content | b64decode }}"}}
                """, "-e", "extra=marker-option", "--diff").exited(0);
        assertThat(project.program("grep", "-rilE", "marker-|bWFya2Vy", "saved", ".hpcplay")
                        .out())
                .isEmpty();
        assertThat(project.records("show", "last").exited(0).out())
                .doesNotContainIgnoringCase("marker-")
                .contains("--extra-vars=(secret)");
        assertThat(project.path("saved/inputs" + project.path("open.yml"))).hasContent("size: 1");

        remove("host");
        assertThat(script().exited(1).err()).contains("nothing was changed", ": key word word.2 Feed.stdin Tell.sh");
        assertThat(project.path("host")).doesNotExist();

        project.write("saved/secrets/key", "new key")
                .write("saved/secrets/word", "w")
                .write("saved/secrets/word.2", "w\nmore\n")
                .write("saved/secrets/Feed.stdin", "in")
                .write("saved/secrets/Tell.sh", "echo told >" + project.path("host/told"));
        script().exited(0);
        assertThat(Stream.of("key", "word", "fed", "told", "exported").map(name -> project.read("host/" + name)))
                .containsExactly("new key", "w\nmore\n", "in", "told\n", "new key\n");
    }

    @Test
    void whatADryRunCouldNotKnowStopsTheScript() {
        save("""
                - {shell: "echo 7 | tee {{ out }}/first", register: said}
                - {name: Depends, file: {path: "{{ out }}/{{ said.stdout }}", state: directory}}
                - file: {path: "{{ out }}/last", state: directory}
                """, "--dry-run").exited(0);
        assertThat(project.path(".hpcplay")).doesNotExist();
        assertThat(script().exited(1).err()).contains("stopped at the task 'Depends'", "known after apply");
        assertThat(project.path("first")).exists();
        assertThat(project.path("last")).doesNotExist();
    }

    @Test
    void aLaterRunLeavesTheInstallationsScriptsAlone() {
        String task = "- file: {path: '{{ out }}/made', state: directory}";
        save(task).exited(0);
        String installation = project.read("saved/n1.sh");
        String id = new History(project.path(".hpcplay")).find("last").summary().id();
        assertThat(save(task).exited(0).out()).contains("has an earlier run's");
        assertThat(project.read("saved/n1.sh")).isEqualTo(installation);

        project.records("show", id, "--save-scripts", folder + "/again").exited(0);
        assertThat(project.read("again/n1.sh")).isEqualTo(installation);
    }

    @Test
    void aTasksNameStaysAComment() {
        save("- {name: \"shellcheck it's\\ntouch {{ out }}/escaped $(x)\", file: {path: '{{ out }}/made', state: directory}}")
                .exited(0);
        remove("made");
        script().exited(0);
        assertThat(project.path("escaped")).doesNotExist();
    }
}
