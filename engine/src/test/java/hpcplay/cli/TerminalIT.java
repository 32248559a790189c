package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar in a real terminal. lab/test installs tmux. */
@Tag("lab")
class TerminalIT {
    private static final String HPCPLAY = "java -XX:TieredStopAtLevel=1 -jar "
            + Path.of("target/hpcplay.jar").toAbsolutePath() + " site.yml -i hosts";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder).write("site.yml", """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - name: Wait for the gate
                      shell: "[ {{ inventory_hostname }} = n1 ] || until [ -e {{ playbook_dir }}/gate ]; do sleep 0.1; done"
                    - {pause: {prompt: Name the cluster}, register: answer, when: asks is defined}
                    - debug: {msg: "{{ answer.user_input | default('unasked') }}"}
                """);
    }

    @Test
    void theLiveLineNamesSlowHostsGivesWayToAQuestionAndLeavesNoTrace() {
        try (Pane pane = new Pane(project, 90, "sh")) {
            pane.press("clear; " + HPCPLAY + " -e asks=1", "Enter")
                    .await("^\\d+:\\d\\d  Wait for the gate  1/3  waiting for n\\[2-3] \\(\\d+ s\\)$");
            project.write("gate", "");
            pane.await("^Name the cluster");
            String screen = pane.press("alpha", "Enter").await("^Next$");
            assertThat(screen)
                    .containsPattern("Wait for the gate +changed n\\[1-3]")
                    .containsPattern("(?m)^Name the cluster.* alpha$")
                    .contains("n[1-3]: alpha")
                    .doesNotContain("waiting", "/3");
            assertThat(pane.hasColours()).isTrue();
        }
    }

    @Test
    void aNarrowTerminalWithoutColoursIsInterrupted() {
        try (Pane pane = new Pane(project, 44, "sh")) {
            pane.press("clear; NO_COLOR=1 " + HPCPLAY, "Enter")
                    .await("^\\d+:\\d\\d  Wait for the gate  1/3  n[23] \\(\\d+ s\\)$");
            pane.press("C-c").await("Interrupted: no new task");
            project.write("gate", "");
            assertThat(pane.await("starts again")).contains("Interrupted after").doesNotContain("unasked", "1/3");
            assertThat(pane.hasColours()).isFalse();
        }
    }

    @Test
    void aPipeFromATerminalStaysPlain() {
        project.write("gate", "");
        try (Pane pane = new Pane(project, 90, "sh")) {
            pane.press(HPCPLAY + " | tee log", "Enter").await("Recorded as run");
            assertThat(project.read("log"))
                    .contains("changed: [n1]", "PLAY RECAP")
                    .doesNotContain("\033", "\r");
        }
    }
}
