package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Json;
import hpcplay.source.SourceFiles;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonOutputTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder);
    }

    @Test
    void aRunIsOneObjectALineAndEveryFieldIsDocumented() {
        project.write("more.yml", "- {command: 'false', retries: 1, delay: 0, ignore_errors: true}");
        Project.Ran ran = project.play("""
                - hosts: nobody
                - hosts: n1
                  gather_facts: false
                  tasks:
                    - {name: Write, copy: {content: "{{ item }}\\n", dest: "{{ out }}/{{ item }}"}, loop: [a], notify: Tell}
                    - include_tasks: more.yml
                  handlers: [{name: Tell, debug: {msg: told}}]
                """, "--output", "json", "--diff", "--profile", "--detailed-exit-code");
        List<Value.Dict> events = events(ran.exited(3));

        assertThat(events)
                .allMatch(event -> text(event, "version").equals("1")
                        && Instant.parse(text(event, "time")).isAfter(Instant.EPOCH));
        assertThat(events.stream().map(event -> text(event, "event")))
                .containsSubsequence(
                        "warning",
                        "play_started",
                        "no_hosts_matched",
                        "task_started",
                        "task_ended",
                        "included",
                        "retrying",
                        "recap",
                        "exit");
        Value.Dict written = ended(events).get(0);
        assertThat(Json.write(written))
                .contains(
                        "\"title\": \"Write\"", "\"line\": 5", "\"status\": \"changed\"", "\"label\": \"a\"", "\\n+a");
        assertThat(ended(events).stream().map(event -> text(event, "status") + " " + text(event, "handler")))
                .containsExactly("changed False", "ok False", "ignored False", "ok True");
        Value.Dict exit = events.get(events.size() - 1);
        assertThat(text(exit, "status")).isEqualTo("3");
        assertThat(ran.err()).contains("PROFILE", "Recorded as run " + text(exit, "run"));

        String manual = SourceFiles.read(Path.of("../docs/output.md"));
        for (Value.Dict event : events) {
            assertThat(manual).contains("`" + text(event, "event") + "`");
            event.fields().keySet().forEach(field -> assertThat(manual).contains("`" + field + "`"));
        }
    }

    @Test
    void eachMistakeIsAnEvent() {
        List<Value.Dict> events = events(
                project.tasks("- cpy:\n- copy: {dst: a}", "--output", "json").exited(4));
        assertThat(events.stream().map(event -> text(event, "event"))).containsExactly("error", "error", "exit");
        assertThat(text(events.get(0), "message")).contains("did you mean 'copy'");
        assertThat(text(events.get(1), "line")).isEqualTo("5");
        assertThat(text(events.get(2), "status")).isEqualTo("4");
    }

    @Test
    void itIsStrictAsciiAndHasNoSecret() {
        Project.Ran ran = project.tasks("""
                - debug: {msg: [.inf, "grüß\\e"]}
                - set_fact: {db_password: hunter22}
                - debug: {msg: "{{ db_password }}"}
                - {command: echo hidden-words, no_log: true}
                - {copy: {content: private-text, dest: "{{ out }}/f"}, diff: false}
                """, "--output", "json", "--diff");
        assertThat(ran.exited(0).out())
                .contains("[\"inf\",\"gr\\u00fc\\u00df\\u001b\"]")
                .doesNotContain("hunter22", "hidden-words", "private-text");
    }

    @Test
    void aRepetitionChoosesItsOwnStyleAndARollbackHasOneToo() {
        project.tasks("- copy: {content: a, dest: '{{ out }}/f'}", "--output", "json")
                .exited(0);
        assertThat(ended(events(project.records("rollback", "last", "--dry-run", "--output", "json")
                        .exited(0))))
                .hasSize(1);
        assertThat(project.records("rerun", "last").exited(0).out()).contains("PLAY RECAP");
        assertThat(project.tasks("- ping:", "--output", "json", "--list-tasks")
                        .exited(1)
                        .err())
                .contains("--list-* has no JSON");
    }

    private static List<Value.Dict> events(Project.Ran ran) {
        return ran.out().lines().map(line -> (Value.Dict) Json.parse(line)).toList();
    }

    private static List<Value.Dict> ended(List<Value.Dict> events) {
        return events.stream()
                .filter(event -> text(event, "event").equals("task_ended"))
                .toList();
    }

    private static String text(Value.Dict event, String field) {
        return PythonText.str(event.get(field).orElseThrow());
    }
}
