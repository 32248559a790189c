package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handlers that a run notified, and did not get to. */
class PendingHandlersTest {
    private static final String WRITE = """
            - {name: Write, copy: {dest: "{{ out }}/conf", content: new}, notify: Restart, tags: conf}
            """;
    private static final String MAY_FAIL = """
            - {name: Risk, fail: {}, when: broken is defined, tags: always}
            """;
    private static final String RESTART = """
            - {name: Restart, shell: "echo restart >>{{ out }}/log"}
            """;
    private static final String[] BROKEN = {"-e", "broken=1"};

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder).write("log", "");
    }

    private static String play(String tasks, String handlers) {
        return "- hosts: n1\n  gather_facts: false\n  tasks:\n" + tasks.indent(2) + "  handlers:\n"
                + handlers.indent(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"linear", "free"})
    void theNextRunSaysSoAndRunsItOnce(String strategy) {
        String play = play(WRITE + MAY_FAIL, RESTART) + "  strategy: " + strategy;
        assertThat(project.play(play, BROKEN).exited(2).err()).contains("the handler 'Restart' has yet to run on n1");
        assertThat(project.read("log")).isEmpty();

        Project.Ran next = project.play(play).exited(0);
        assertThat(next.out()).contains("pending: [n1] an earlier run notified the handler 'Restart'");
        assertThat(next.err()).isEmpty();
        assertThat(project.play(play).exited(0).out()).doesNotContain("pending");
        assertThat(project.read("log")).isEqualTo("restart\n");
    }

    @Test
    void aDryRunShowsItAndLeavesItPending() {
        String play = play(WRITE + MAY_FAIL, RESTART);
        project.play(play, "--check", "-e", "broken=1").exited(2);
        assertThat(project.path(".hpcplay")).doesNotExist();
        project.play(play, BROKEN).exited(2);

        Project.Ran dry = project.play(play, "--check", "--detailed-exit-code").exited(3);
        assertThat(dry.out()).contains("pending: [n1]", "RUNNING HANDLER [Restart]");
        assertThat(dry.err()).isEmpty();
        assertThat(project.read("log")).isEmpty();
        project.play(play).exited(0);
        assertThat(project.read("log")).isEqualTo("restart\n");
    }

    @Test
    void itRunsAtTheFlushThatFollowsItsTask() {
        String play = play("""
                - meta: flush_handlers
                - shell: echo before >>{{ out }}/log
                """ + WRITE + MAY_FAIL + """
                - meta: flush_handlers
                - shell: echo after >>{{ out }}/log
                """, RESTART);
        project.play(play, BROKEN).exited(2);
        project.write("log", "").play(play).exited(0);
        assertThat(project.read("log")).isEqualTo("before\nrestart\nafter\n");
    }

    @Test
    void itRunsThoughItsTaskIsPassedOverOrItsPlayRenamed() {
        String play = play(WRITE + MAY_FAIL, RESTART);
        project.play(play, BROKEN).exited(2);
        project.play(play, "--start-at-task", "Risk").exited(0);
        assertThat(project.read("log")).isEqualTo("restart\n");

        project.write("conf", "old").play(play, BROKEN).exited(2);
        project.play(play + "  name: Another name").exited(0);
        assertThat(project.read("log")).isEqualTo("restart\nrestart\n");
    }

    @Test
    void aRunForOtherTagsOrAnotherMachineLeavesItPending() {
        String play = play(WRITE + MAY_FAIL, RESTART);
        project.play(play, BROKEN).exited(2);
        assertThat(project.play(play, "--tags", "other").exited(0).err()).contains("has yet to run on n1");
        project.play(play, "-e", "ansible_host=namesake").exited(0);
        assertThat(project.read("log")).isEmpty();
        project.play(play, "--tags", "conf").exited(0);
        assertThat(project.read("log")).isEqualTo("restart\n");
    }

    @Test
    void onlyTheHandlersThatDidNotSucceedStayPending() {
        String play = play(WRITE.replace("Restart", "[Restart, topic]"), RESTART + """
                - {listen: topic, name: First, shell: "echo first >>{{ out }}/log"}
                - {listen: topic, name: Second, shell: "test {{ broken | default(0) }} = 0 && echo second >>{{ out }}/log"}
                """);
        project.play(play, "-e", "broken=1", "--force-handlers").exited(2);
        project.play(play).exited(0);
        assertThat(project.read("log")).isEqualTo("restart\nfirst\nfirst\nsecond\n");
    }

    @Test
    void aLoopThatChangedOneItemBeforeItFailedOwesItsHandler() {
        String tasks = """
                - {copy: {dest: "{{ out }}/{{ item }}", content: new}, loop: [conf, no/folder], notify: Restart}
                """;
        project.play(play(tasks, RESTART)).exited(2);
        project.play(play(tasks.replace(", no/folder", ""), RESTART)).exited(0);
        assertThat(project.read("log")).isEqualTo("restart\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- {copy: {dest: '{{ out }}/conf', content: new, validate: 'false %s'}, notify: Restart}",
                "- {command: 'true', register: ran, changed_when: ran.rc == 1, notify: Restart}\n- fail:",
                "- {command: 'false', ignore_errors: true, notify: Restart}",
                WRITE + "- meta: end_host",
                WRITE + "- meta: end_play"
            })
    void nothingIsOwedWhereNothingChangedOrThePlaybookDeclined(String tasks) {
        assertThat(project.play(play(tasks, RESTART)).err()).isEmpty();
        project.play(play("- debug:", RESTART)).exited(0);
        assertThat(project.read("log")).isEmpty();
    }

    @Test
    void aHandlerThatIsGoneIsToldOfOnce() {
        project.play(play(WRITE + MAY_FAIL, RESTART), BROKEN).exited(2);
        String renamed = play(WRITE, RESTART).replace("Restart", "Reload");
        assertThat(project.play(renamed).exited(0).err())
                .contains("an earlier run notified 'Restart' on n1, but the play has no such handler now");
        assertThat(project.play(renamed).exited(0).err()).isEmpty();
    }

    @Test
    void aNoteThatCannotBeReadIsNamed() {
        project.write(".hpcplay/pending/torn.json", "{").write(".hpcplay/pending/new.json", "{\"format\": 2}");
        assertThat(project.tasks("- debug:").exited(0).err())
                .contains("torn.json cannot be read", "new.json is in a format that this hpcplay does not know");
    }

    @Test
    void aNoteOfFormatOneIsRead() {
        project.write(".hpcplay/pending/any.json", """
                {"format": 1, "pending": {"playbook": "../site.yml", "play": "n1",
                 "host": {"name": "n1", "address": "n1"}, "task": "Write", "notification": "Restart"}}
                """);
        project.write("conf", "new").play(play(WRITE, RESTART)).exited(0);
        assertThat(project.read("log")).isEqualTo("restart\n");
    }
}
