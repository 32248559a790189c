package hpcplay.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asking ahead saves round trips and changes no result. The local hosts share one file system, as a cluster's may. */
class LookaheadTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void start() {
        project = new Project(folder);
    }

    private static String roundTrips(Project.Ran ran) {
        Matcher total = Pattern.compile("(?m)^ *[\\d.]+ +\\d+ +([\\d.]+) +[\\d.]+ +\\(all tasks\\)$")
                .matcher(ran.out());
        assertThat(total.find()).as(ran.out()).isTrue();
        return total.group(1);
    }

    @Test
    void loopsBlocksAndLaterTasksShareOneRoundTrip() {
        project.write("text.j2", "{{ item }}\n");
        String tasks = """
                - {file: {path: "{{ out }}/d{{ item }}", state: directory}, loop: [1, 2, 3]}
                - debug: {msg: between}
                - block:
                    - {template: {src: text.j2, dest: "{{ out }}/d1/{{ item }}"}, loop: [a, b]}
                  always:
                    - lineinfile: {path: "{{ out }}/lines", line: one, create: true}
                - {command: "false", when: false}
                - file: {path: "{{ out }}/link", src: "{{ out }}/lines", state: link}
                - stat: {path: "{{ out }}/lines"}
                """;
        project.tasks(tasks).exited(0);
        for (String mode : List.of("--diff", "--check")) {
            Project.Ran again = project.tasks(tasks, "--profile", mode).exited(0);
            assertThat(again.recap("n1")).isEqualTo("ok=6 skipped=1");
            assertThat(roundTrips(again)).isEqualTo("1.0");
        }
    }

    /** Each of these makes "new" appear as {@code probe}, which was asked about before. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "copy: {content: new, dest: '{{ out }}/d/probe'}",
                "copy: {content: new, dest: '{{ out }}/alias/probe'}",
                "copy: {content: new, dest: '{{ out }}/other', validate: 'cp %s {{ out }}/d/probe'}",
                "file: {src: '{{ out }}/new', dest: '{{ out }}/d/probe', state: hard}",
                "shell: cp {{ out }}/new {{ out }}/d/probe",
                "debug: {msg: \"{{ lookup('pipe', 'cp new d/probe') }}\"}",
                "fetch: {src: '{{ out }}/new', dest: '{{ out }}/d/probe', flat: true}"
            })
    void aLaterTaskSeesWhatAnyHostHasDone(String action) {
        project.write("new", "new").write("d/keep", "");
        project.program("ln", "-s", "d", "alias").exited(0);
        project.play("""
                        - hosts: nodes
                          gather_facts: false
                          tasks:
                            - {stat: {path: "{{ out }}/{{ item }}"}, loop: [d/probe, alias/probe, d]}
                            - %s
                              when: inventory_hostname == 'n2'
                            - {stat: {path: "{{ out }}/{{ item }}"}, loop: [d/probe, alias/probe, d], register: seen}
                            - {command: "stat -c %%.9Y {{ out }}/d", register: time}
                            - assert:
                                that:
                                  - seen.results[:2] | map(attribute='stat.size') | list == [3, 3]
                                  - (seen.results[2].stat.mtime - time.stdout | float) | abs < 0.00001
                        """.formatted(action)).exited(0);
    }

    @Test
    void hostsThatTakeTurnsSeeEachOthersEdits() {
        project.write("shared", "");
        project.play("""
                        - hosts: nodes
                          gather_facts: false
                          tasks:
                            - stat: {path: "{{ out }}"}
                            - lineinfile: {path: "{{ out }}/shared", line: "{{ inventory_hostname }} {{ item }}"}
                              loop: [a, b]
                              throttle: 1
                        """).exited(0);
        assertThat(project.read("shared")).isEqualTo("n1 a\nn1 b\nn2 a\nn2 b\nn3 a\nn3 b\n");
    }

    @Test
    void aRehearsalRunsNoLookupAndReportsNothing() {
        Project.Ran ran = project.tasks("""
                - stat: {path: "{{ out }}"}
                - {set_fact: {name: known}}
                - file: {path: "{{ out }}/{{ lookup('pipe', 'echo ran >>count; echo piped') }}", state: directory}
                - file: {path: "{{ out }}/{{ name }}", state: directory}
                - meta: end_host
                - copy: {content: "{{ lookup('password', out ~ '/made') }}", dest: "{{ out }}/never"}
                - copy: {src: missing, dest: "{{ 1 / 0 }}"}
                """);
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=4 changed=2");
        assertThat(project.read("count")).isEqualTo("ran\n");
        assertThat(project.path("known")).isDirectory();
        assertThat(project.path("made")).doesNotExist();
    }

    @Test
    void anEditRestsOnAFreshLook() throws Exception {
        project.write("edited", "first\n");
        project.program("mkfifo", "gate").exited(0);
        CompletableFuture<Project.Ran> run = CompletableFuture.supplyAsync(() -> project.tasks("""
                - stat: {path: "{{ out }}"}
                - include_vars: "{{ out }}/gate"
                - lineinfile: {path: "{{ out }}/edited", line: ours}
                """));
        try (OutputStream gate = Files.newOutputStream(project.path("gate"))) {
            project.write("edited", "first\ntheirs\n");
            Thread.sleep(2100);
            gate.write("a: 1\n".getBytes(UTF_8));
        }
        run.join().exited(0);
        assertThat(project.read("edited")).isEqualTo("first\ntheirs\nours\n");
    }

    @Test
    void theProfileCountsEachTasksRoundTripsAndProcesses() {
        Project.Ran ran = project.play("""
                - hosts: nodes
                  gather_facts: false
                  strategy: free
                  tasks:
                    - {name: Open the record, command: "true"}
                    - {name: Think, debug: {msg: nothing}}
                    - {name: Fork, shell: "for i in $(seq 40); do env true; done", loop: [1, 2]}
                """, "--profile", "-f1");
        assertThat(ran.exited(0).out()).containsPattern("(?m)^ +\\d\\.\\d{3} +3 +0\\.0 +0\\.0  Think$");
        Matcher fork = Pattern.compile("(?m) 3 +2\\.0 +(\\d+)\\.\\d  Fork$").matcher(ran.out());
        assertThat(fork.find()).as(ran.out()).isTrue();
        assertThat(Integer.parseInt(fork.group(1))).isGreaterThanOrEqualTo(80);
        assertThat(project.tasks("- debug:\n").out()).doesNotContain("PROFILE");
    }
}
