package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollbackTest {
    private static final String PLAY = """
            - hosts: n1
              gather_facts: false
              tasks:
                - {copy: {dest: "{{ out }}/host/edited", content: "new\\n", mode: "0600"}, notify: Reload}
                - {copy: {dest: "{{ out }}/host/other", content: "new\\n"}, notify: Other}
                - file: {path: "{{ out }}/host/made", state: directory}
                - {name: By hand, shell: "echo once >>{{ out }}/log"}
              handlers:
                - {name: Reload, shell: "cat {{ out }}/host/edited >>{{ out }}/log", notify: Announce}
                - {name: Other, shell: "echo other >>{{ out }}/log"}
                - {name: Announce, shell: "echo announced >>{{ out }}/log"}
            """;

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(folder).write("host/edited", "old\n").write("host/other", "old\n");
    }

    @Test
    void itRestoresThenRunsTheHandlersAndIsRecorded() {
        String before = project.tree("host");
        project.play(PLAY).exited(0);
        String after = project.tree("host");
        project.write("log", "");

        assertThat(project.records("rollback", "last").exited(1).err()).contains("--yes");
        assertThat(project.records("rollback", "last", "--dry-run").exited(0).out())
                .contains("-new\n+old\n", "mode 0600 -> 0644", "RUNNING HANDLER [Reload]");
        assertThat(project.tree("host")).isEqualTo(after);
        assertThat(project.read("log")).isEmpty();

        Project.Ran ran = project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.tree("host")).isEqualTo(before);
        assertThat(project.read("log")).isEqualTo("old\nother\nannounced\n");
        assertThat(ran.err()).contains("not rolled back on n1: 'By hand' cannot be undone");
        assertThat(project.records("history").out()).hasLineCount(3).contains("rollback of ");
    }

    @Test
    void itLeavesWhatHasChangedSinceAndItsHandler() {
        project.play(PLAY).exited(0);
        project.write("host/other", "mine\n").write("host/made/data", "results").write("log", "");
        Project.Ran ran = project.records("rollback", "last", "--yes").exited(0);
        assertThat(ran.err()).contains("other has changed since the run", "made is not empty");
        assertThat(Stream.of("host/edited", "host/other", "host/made/data", "log")
                        .map(project::read))
                .containsExactly("old\n", "mine\n", "results", "old\nannounced\n");
    }

    @Test
    void aSecondRollbackFindsNothingToDoAndARollbackCanBeUndone() {
        project.play(PLAY).exited(0);
        String run = last();
        project.records("rollback", run, "--yes").exited(0);
        String rollback = last();
        assertThat(project.records("rollback", run, "--yes").exited(0).recap("n1"))
                .doesNotContain("changed");
        project.records("rollback", rollback, "--yes").exited(0);
        assertThat(project.read("host/edited")).isEqualTo("new\n");
    }

    @Test
    void aSecretIsRestoredFromTheHostAloneUnlessItChangedSince() {
        project.write("host/edited", "marker-old").write("host/other", "marker-old");
        project.tasks(
                        "- {copy: {dest: '{{ out }}/host/{{ item }}', content: marker-new}, loop: [edited, other], no_log: true}")
                .exited(0);
        project.write("host/other", "marker-mine");
        assertThat(project.records("rollback", "last", "--yes").exited(0).all()).doesNotContain("marker-");
        assertThat(project.read("host/edited") + " " + project.read("host/other"))
                .isEqualTo("marker-old marker-mine");
        assertThat(project.program("grep", "-rl", "marker-", ".hpcplay").out()).isEmpty();
    }

    @Test
    void theHostsStoreIsPrivateAndDoesNotTakeWhatIsTooLarge() throws IOException {
        project.program("sh", "-c", "head -c 70000000 /dev/zero >host/large").exited(0);
        project.tasks("- {file: {path: '{{ out }}/host/{{ item }}', state: absent}, loop: [edited, large]}")
                .exited(0);
        RunStep first =
                new History(project.path(".hpcplay")).find("last").steps().get(0);
        Path kept = Path.of(first.file().orElseThrow().kept().orElseThrow());
        assertThat(Files.getPosixFilePermissions(kept.getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));

        assertThat(project.records("rollback", "last", "--yes").exited(0).err())
                .contains("no copy of the earlier " + project.path("host/large"));
        assertThat(project.read("host/edited")).isEqualTo("old\n");
    }

    @Test
    void aFullStoreDropsItsOldestRuns() {
        List<Path> kept = new ArrayList<>();
        for (int run = 0; run < 5; run++) {
            project.program("sh", "-c", "head -c 60000000 /dev/urandom >host/large")
                    .exited(0);
            project.tasks("- file: {path: '{{ out }}/host/large', state: absent}")
                    .exited(0);
            RunStep removal =
                    new History(project.path(".hpcplay")).find("last").steps().get(0);
            kept.add(Path.of(removal.file().orElseThrow().kept().orElseThrow()));
        }
        assertThat(kept).map(path -> Files.exists(path)).containsExactly(false, true, true, true, true);
    }

    @Test
    void aBarrierStopsTheRollbackOfItsRunAndOfEarlierOnes() {
        project.play(PLAY).exited(0);
        String earlier = last();
        project.tasks(
                        "- rollback_barrier: {reason: The database was converted.}\n- copy: {dest: '{{ out }}/host/late', content: x}")
                .exited(0);
        String tree = project.tree("host");
        for (String run : List.of("last", earlier)) {
            assertThat(project.records("rollback", run, "--yes").exited(1).err())
                    .contains("The database was converted.");
        }
        assertThat(project.tree("host")).isEqualTo(tree);
    }

    @Test
    void handlersKeepTheirGuardsRetriesAndItemsAndAFailedOneIsOwed() {
        project.write("allowed", "").play("""
                - hosts: n1
                  gather_facts: false
                  tasks:
                    - {copy: {dest: "{{ out }}/host/edited", content: new}, notify: Each}
                  handlers:
                    - {listen: Each, shell: "echo empty >{{ out }}/database creates={{ out }}/database"}
                    - {listen: Each, command: "test -e {{ out }}/allowed"}
                    - {listen: Each, shell: "cd {{ out }}; rmdir second || ! mkdir second", retries: 2, delay: 0}
                    - {listen: Each, shell: "echo $WORD >>{{ out }}/log", environment: {WORD: "{{ item }}"}, loop: [a, b]}
                """).exited(0);
        String run = last();
        project.write("database", "rows")
                .write("log", "")
                .program("rm", "allowed")
                .exited(0);
        project.records("rollback", run, "--yes").exited(2);
        project.write("allowed", "").records("rollback", run, "--yes").exited(0);
        assertThat(project.read("database") + " " + project.read("log")).isEqualTo("rows a\nb\n");
    }

    @Test
    void aFileThatTookAHardLinksPlaceOrGotNewContentIsLeft() {
        project.tasks("""
                - file: {src: "{{ out }}/host/other", dest: "{{ out }}/host/{{ item }}", state: hard}
                  loop: [replaced, untouched]
                - file: {path: "{{ out }}/host/edited", mode: "0600"}
                """).exited(0);
        project.program("sh", "-c", "rm host/replaced; echo data >host/replaced; echo a key >>host/edited")
                .exited(0);
        project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.tree("host"))
                .contains("./replaced f", "./edited f 600")
                .doesNotContain("untouched");
    }

    @Test
    void whatNoLogRemovedComesBackUnseen() {
        project.write("host/edited", "marker")
                .tasks("- {file: {path: '{{ out }}/host/edited', state: absent}, no_log: true}")
                .exited(0);
        assertThat(project.records("rollback", "last", "--yes").exited(0).all()).doesNotContain("marker");
        assertThat(project.read("host/edited")).isEqualTo("marker");
    }

    private String last() {
        return new History(project.path(".hpcplay")).find("last").summary().id();
    }
}
