package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DryRunTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(folder);
    }

    @Test
    void likeDiffsAreShownOnceAndThePlanIsSummedUp() {
        Project.Ran ran = project.write("conf", "a\n").play("""
                - hosts: all
                  gather_facts: false
                  tasks:
                    - lineinfile: {path: "{{ out }}/conf", line: "{{ 'odd' if inventory_hostname == 'n3' else 'usual' }}"}
                      notify: Reload
                  handlers:
                    - {name: Reload, command: "true"}
                """, "--dry-run");
        assertThat(ran.exited(0).out())
                .containsOnlyOnce("+usual")
                .containsSubsequence(
                        "on n[1-2]:\n",
                        "+usual",
                        "on n3:\n",
                        "+odd",
                        "RUNNING HANDLER [Reload]",
                        "on n[1-3]:\n~ command: true")
                .containsSubsequence(
                        "\nPLAN ",
                        "files (1)\n  n[1-3]: " + project.path("conf"),
                        "handlers (1)\n  n[1-3]: Reload",
                        "PLAY RECAP");
        assertThat(project.path(".hpcplay")).doesNotExist();
    }

    @Test
    void theDetailedExitCodeTellsOfDrift() {
        String task = "- copy: {dest: '{{ out }}/conf', content: a}";
        project.tasks(task, "--check", "--detailed-exit-code").exited(3);
        project.tasks(task, "--detailed-exit-code").exited(3);
        assertThat(project.tasks(task, "--check", "--detailed-exit-code")
                        .exited(0)
                        .out())
                .contains("No change is planned.");
        project.tasks("- {command: 'true'}\n- fail:", "--detailed-exit-code").exited(2);
    }

    @Test
    void whatACommandMightBringIsNotTakenForMissing() {
        String later = """
                - {stat: {path: "{{ out }}/made"}, register: made}
                - {fail: , when: not made.stat.exists}
                - file: {path: "{{ out }}/made", state: absent}
                """;
        Project.Ran ran = project.tasks("- command: touch {{ out }}/made\n" + later, "--check");
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=4 changed=2");
        assertThat(ran.out())
                .contains("may change: [n1] known after apply: whether " + project.path("made") + " exists");

        project.tasks("- {command: uname, changed_when: false}\n" + later, "--check")
                .exited(2);
    }

    @Test
    void aReadingCommandMayLackAProgramThatIsYetToCome() {
        String read = "- {command: hpcplay-test-tool --version, check_mode: false, changed_when: false}\n";
        project.tasks(read, "--check").exited(2);
        Project.Ran ran =
                project.tasks("- command: make install\n" + read + read.replace("command", "shell"), "--check");
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=3 changed=1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- {block: [{command: test -e x, changed_when: false}], rescue: [file: {path: '{{ out }}/x', state: touch}]}",
                "- {command: 'false', changed_when: false, ignore_errors: true, register: tried}\n- {command: 'true', when: tried is failed}",
                "- {include_vars: more.yml, when: said.rc == 0}\n- debug: {msg: '{{ more }}'}",
                "- {group_by: {key: 'g_{{ said.stdout }}'}, changed_when: false}",
                "- {meta: end_host, when: said.rc == 0}\n- fail:",
                "- copy: {dest: '{{ out }}/new', content: '{{ said.stdout }}'}\n- lineinfile: {path: '{{ out }}/new', line: x}",
                "- {copy: {dest: '{{ out }}/more.yml', content: x}, when: said.rc == 0}\n- {slurp: {src: '{{ out }}/more.yml'}, register: read}\n- assert: {that: read.content == 'eA=='}",
                "- {command: env, environment: {SYSTEM: '{{ said.stdout }}'}}"
            })
    void whatRestsOnACommandsOutputMayChangeAndStopsTheScript(String tasks) {
        project.write("more.yml", "more: 1\n");
        String first = "- {command: uname, changed_when: false, register: said}\n";
        Project.Ran ran =
                project.tasks(first + tasks, "--check", "--detailed-exit-code", "--save-scripts", folder + "/saved");
        assertThat(ran.exited(3).out()).contains("may change: [n1]");
        assertThat(project.program("sh", "saved/n1.sh").exited(1).err()).contains("known after apply");
    }

    @Test
    void aCommandCountsAsItsTaskWouldCountIt() {
        Project.Ran ran = project.tasks("""
                - {command: uname, changed_when: false}
                - {command: uname, register: said, changed_when: "'x' in said.stdout"}
                - {shell: "echo read >{{ out }}/ran", check_mode: false, changed_when: false}
                """, "--check");
        assertThat(ran.exited(0).out()).containsSubsequence("ok: [n1]", "may change: [n1]", "ok: [n1]");
        assertThat(project.path("ran")).exists();
    }

    @Test
    void aFileThatHoldsASecretShowsNoDiffToLaterTasksEither() {
        project.write("conf", "user=a\npassword=marker\n");
        Project.Ran ran = project.tasks("""
                - {lineinfile: {path: "{{ out }}/conf", line: password=marker}, no_log: true}
                - lineinfile: {path: "{{ out }}/conf", regexp: ^user, line: user=b}
                """, "--dry-run");
        assertThat(ran.exited(0).out()).contains("conf: secret content changes").doesNotContain("marker");
    }
}
