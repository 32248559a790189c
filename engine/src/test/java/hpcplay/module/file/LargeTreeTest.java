package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trees that are large enough for a census and for batches. */
class LargeTreeTest {
    private static final String COPY = "- copy: {src: '{{ out }}/tree/', dest: '{{ out }}/site/copy/', %s}\n";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void plant() throws IOException {
        project = new Project(folder);
        for (int i = 0; i < 60; i++) project.write("tree/d" + i % 3 + "/f" + i, "-line " + i + "\n");
        for (String name : List.of("-dash", "two\nlines", "back\\slash", "it's $(false) *", "größe", "d0/deep/er/f"))
            project.write("tree/" + name, name + " 100%s\\n");
        byte[] everyByte = new byte[256];
        for (int i = 0; i < everyByte.length; i++) everyByte[i] = (byte) i;
        Files.write(project.path("tree/binary"), everyByte);
        project.write("tree/d1/large", "x".repeat(300 << 10)).write("tree/empty", "");
        shell("mkdir site tree/hollow; chmod 755 tree/d0/f0 tree/d0/f3");
    }

    private void shell(String script) {
        project.program("sh", "-ec", script).exited(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"force: true", "mode: preserve", "mode: '0640', directory_mode: '2750'", "mode: '0600'"})
    void batchesLeaveWhatTheStoredScriptLeavesOneByOne(String options) {
        String task = COPY.formatted(options);
        String untouched = project.tree("site");
        project.tasks(task, "--check").exited(0);
        assertThat(project.tree("site")).isEqualTo(untouched);

        Project.Ran first = project.tasks(
                task, "--profile", "--save-scripts", project.path("scripts").toString());
        assertThat(first.exited(0).out()).containsPattern("(?m) 1 +1?\\d\\.0 +\\S+  copy$");
        shell("diff -r tree site/copy");
        String batched = project.tree("site");
        assertThat(project.tasks(task).exited(0).recap("n1")).isEqualTo("ok=1");

        shell("rm -r site/copy; sh scripts/n1.sh");
        assertThat(project.tree("site")).isEqualTo(batched);
    }

    @Test
    void aRollbackRemovesWhatABatchMade() {
        String before = project.tree("site");
        project.tasks(COPY.formatted("force: true")).exited(0);
        project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.tree("site")).isEqualTo(before);
    }

    @Test
    void aDiffThatIsAskedForHasTheLines() {
        assertThat(project.tasks(COPY.formatted("force: true"), "--diff")
                        .exited(0)
                        .out())
                .contains("+-line 59");
    }

    @Test
    void hostsThatShareTheDestinationAllSucceed() {
        project.play("- hosts: nodes\n  gather_facts: false\n  tasks:\n"
                        + COPY.formatted("force: true").indent(2))
                .exited(0);
        shell("diff -r tree site/copy; test \"$(ls -A site)\" = copy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo other >d1/f4",
                "chmod 600 d1/f4",
                "chmod 644 d0/f3",
                "rm d1/f4",
                "rm d1/f4; ln -s ../../../tree/d1/f4 d1/f4",
                "echo other | tee two*",
                "rm -r d2"
            })
    void oneDifferenceAmongManyIsFoundAndMended(String disturbance) {
        String task = COPY.formatted("mode: preserve");
        project.tasks(task).exited(0);
        String wanted = project.tree("site");
        shell("cd site/copy; " + disturbance);
        assertThat(project.tasks(task, "--check").exited(0).recap("n1")).isEqualTo("ok=1 changed=1");
        assertThat(project.tasks(task).exited(0).recap("n1")).isEqualTo("ok=1 changed=1");
        assertThat(project.tree("site")).isEqualTo(wanted);
    }

    @Test
    void aDryRunSeesWhatItsEarlierTasksDidToTheTree() {
        String task = COPY.formatted("force: true");
        project.tasks(task).exited(0);
        Project.Ran ran =
                project.tasks("- file: {path: '{{ out }}/site/copy/d1/f4', state: absent}\n" + task, "--check");
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=2 changed=2");
    }

    @Test
    void aSourceThatAnEarlierItemChangedIsReadAgain() {
        project.write("a", "one").write("b", "two");
        project.tasks("""
                        - copy: {src: "{{ out }}/{{ item.0 }}", dest: "{{ out }}/{{ item.1 }}"}
                          loop: [[a, c], [b, a], [a, c]]
                        """).exited(0);
        assertThat(project.read("c")).isEqualTo("two");
    }
}
