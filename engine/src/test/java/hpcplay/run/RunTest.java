package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recorded Ansible cases do not show. */
class RunTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(folder);
    }

    @Test
    void hostsWorkAtTheSameTime() {
        Project.Ran ran = project.play("""
                - hosts: all
                  gather_facts: false
                  tasks:
                    - shell: cd {{ out }}; touch {{ inventory_hostname }}; until [ -e n1 -a -e n2 -a -e n3 ]; do sleep 0.05; done
                      timeout: 60
                """);
        assertThat(ran.exited(0).recap("n3")).isEqualTo("ok=1 changed=1");
    }

    @ParameterizedTest
    @CsvSource({"1, 100", "0, 1"})
    void throttleAndForksBoundHowManyWorkAtOnce(String throttle, String forks) {
        project.play("""
                - hosts: all
                  gather_facts: false
                  tasks:
                    - shell: cd {{ out }}; mkdir lock && sleep 0.1 && rmdir lock
                      throttle: "{{ limit }}"
                """, "-e", "limit=" + throttle, "-f", forks).exited(0);
    }

    @Test
    void hostsThatDelegateEditsOfOneFileLoseNone() {
        project.write("hosts", "n[1:12] ansible_connection=local")
                .write("list", "")
                .play("""
                - hosts: all
                  gather_facts: false
                  tasks: [{lineinfile: {path: "{{ out }}/list", line: "{{ inventory_hostname }}"}, delegate_to: localhost}]
                """)
                .exited(0);
        assertThat(project.read("list")).hasLineCount(12);
    }

    @Test
    void aTimeoutFailsTheTask() {
        assertThat(project.tasks("- {command: sleep 600, timeout: 1}").exited(2).recap("n1"))
                .isEqualTo("failed=1");
    }

    @Test
    void aMisspeltHandlerFailsTheTaskThatNotifiesIt() {
        Project.Ran ran = project.play("""
                - hosts: n1
                  gather_facts: false
                  tasks: [{command: "true", notify: restrat munge}]
                  handlers: [{name: restart munge, debug: }]
                """);
        assertThat(ran.exited(2).out()).contains("did you mean 'restart munge'?");
    }

    @Test
    void textFromAHostIsNeverEvaluatedAndCannotSteerTheTerminal() {
        project.write("planted", "{{ 6 * 7 }}\033[2J");
        Project.Ran ran = project.tasks("""
                - command: cat {{ out }}/planted
                  register: planted
                - set_fact: {kept: "{{ planted.stdout }}"}
                - debug: {var: "{{ kept }}"}
                - copy: {dest: "{{ out }}/copied", content: "{{ item }}"}
                  loop: ["{{ hostvars.n1.kept }}"]
                - fail: {msg: "{{ kept }}"}
                """);
        assertThat(project.read("copied")).isEqualTo(project.read("planted"));
        assertThat(ran.exited(2).out()).contains("{{ 6 * 7 }}\\x1b[2J").doesNotContain("\033");
    }

    @Test
    void secretsReachTheirFileAndNoOutput() throws IOException {
        project.write("key", "marker-one").write("private.yml", "password: marker-{{ 'two' }}\n");
        Files.setPosixFilePermissions(project.path("key"), PosixFilePermissions.fromString("rw-------"));
        Project.Ran ran = project.tasks("""
                - slurp: {src: "{{ out }}/key"}
                  register: key
                - {include_vars: private.yml, no_log: true}
                - set_fact: {both: "{{ key.content | b64decode }} {{ password }}"}
                - name: Write {{ both }}
                  copy: {dest: "{{ out }}/copy", content: "{{ item }}"}
                  loop: ["{{ both }}"]
                - {command: cat, args: {stdin: "{{ both }}"}, register: echoed}
                - {shell: 'echo "$WORD"', environment: {WORD: "{{ password }}"}}
                - debug: {var: echoed}
                - debug: {var: hostvars.n1}
                - {file: {path: "{{ out }}/{{ password }}/x"}, ignore_errors: true}
                - {shell: "echo {{ item }}; false", loop: [marker-three], no_log: true, ignore_errors: true}
                - {assert: {that: "echoed.stdout == 'other'", fail_msg: "got {{ echoed.stdout }}"}}
                """, "-vv", "--diff");
        assertThat(project.read("copy")).isEqualTo("marker-one marker-two");
        assertThat(ran.exited(2).all()).contains("TASK [assert]").doesNotContain("marker-", "bWFya2Vy");
    }

    @Test
    void aDryRunShowsTheDiffAndChangesNothing() {
        project.write("conf", "a\nb\n");
        Project.Ran ran = project.tasks("""
                - lineinfile: {path: "{{ out }}/conf", regexp: ^b, line: c}
                - lineinfile: {path: "{{ out }}/conf", line: d}
                - shell: touch {{ out }}/ran
                """, "--check", "--diff");
        assertThat(ran.exited(0).out()).contains(" a\n-b\n+c\n", " a\n c\n+d\n");
        assertThat(ran.recap("n1")).isEqualTo("ok=3 changed=3");
        assertThat(project.read("conf")).isEqualTo("a\nb\n");
        assertThat(project.path("ran")).doesNotExist();
    }

    @Test
    void whatADryRunCannotKnowNeitherFailsNorPassesForNoChange() {
        Project.Ran ran = project.tasks("""
                - {shell: "mkdir {{ out }}/made; echo 7", register: made}
                - {file: {path: "{{ out }}/a", state: touch}, when: made.stdout == '7'}
                - {file: {path: "{{ out }}/{{ item }}", state: touch}, loop: "{{ made.stdout_lines }}"}
                - copy: {dest: "{{ out }}/made/b", content: b}
                - {set_fact: {size: 1}, when: made.rc == 0}
                - assert: {that: size == 1}
                - copy: {dest: "{{ out }}/c", content: "size={{ size }}"}
                """, "--check", "--diff");
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=7 changed=5");
        assertThat(ran.out()).contains("may change: [n1]", "+size=(known after apply)");
    }

    @Test
    void aRealRunNeverWritesAPlaceholder() {
        Project.Ran ran = project.tasks("""
                - {command: echo 7, check_mode: true, register: pretended}
                - copy: {dest: "{{ out }}/c", content: "{{ pretended.stdout }}"}
                """);
        assertThat(ran.exited(2).out()).contains("check_mode: true");
        assertThat(project.path("c")).doesNotExist();
    }

    @Test
    void warningsAreRepeatedOnceBeforeTheRecap() {
        Project.Ran ran = project.play("- {hosts: all, gather_facts: false, tasks: [warn: msg=careful]}")
                .exited(0);
        assertThat(ran.err()).isEqualTo("[WARNING]: careful\n");
        assertThat(ran.out()).containsOnlyOnce("- careful\n\nPLAY RECAP");
    }

    @Test
    void aUsersRoleComesBeforeABundledOne() {
        project.write("roles/munge/tasks/main.yml", "- debug: {msg: my own}\n");
        assertThat(project.tasks("- import_role: {name: munge}").exited(0).out())
                .contains("my own");
    }
}
