package hpcplay.module.hpc.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.module.CannedHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comparing two folders, and the role's script that merges them, on real files. */
class MergeTest {
    private static final String SCRIPT =
            Cluster.ROOT.resolve("roles/shared_storage/files/hpcplay-merge").toString();
    private static final String COMPARE = """
            - share_listing: {path: "{{ out }}/{{ item }}", names: [bob, absent], skip: "{{ out }}/from/bob/skipped"}
              loop: [to, from]
              register: listed
            - share_conflicts:
                path: /home
                listings: {n1: "{{ listed.results.0.listing }}", n2: "{{ listed.results.1.listing }}"}
                shared_storage_keep_both: %s
            """;

    private final Project project;

    MergeTest(@TempDir Path folder) {
        project = new Project(folder);
        shell("mkdir from to");
    }

    @Test
    void copiesEverythingAsItIs() {
        shell("""
                cd from; mkdir -p -- '-a b/.hidden' ro; echo 1 >'-a b/.hidden/new
                line'; echo 2 >'back\\slash*'; ln 'back\\slash*' ro/hard; ln -s nowhere link; mkfifo fifo
                truncate -s 50M sparse; chmod 640 sparse; touch -d 2001-01-01 sparse; chmod 555 ro""");
        String before = project.tree("from");
        assertThat(merge().exited(0).all()).isEmpty();
        assertThat(project.tree("to")).isEqualTo(before).isEqualTo(project.tree("from"));
        assertThat(shell("stat -c %h to/ro/hard; stat -c %b to/sparse; date -r to/sparse +%Y"))
                .isEqualTo("2\n0\n2001\n");
        assertThat(merge().exited(0).all()).isEmpty();
        assertThat(project.tree("to")).isEqualTo(before);
    }

    @Test
    void keepsBothOfWhatDiffersAndJoinsKeys() {
        differ();
        assertThat(merge().exited(0).out())
                .contains("from/bob/notes differs", "from/bob/kind differs")
                .doesNotContain("same", "_keys");
        String merged = project.tree("to");
        assertThat(shell("cd to/bob; cat notes notes.from-* kind kind.from-*/file .ssh/authorized_keys"))
                .isEqualTo("theirs\nours\nfile\nfolder\nboth\ntheirs\nours\n");
        merge().exited(0);
        assertThat(project.tree("to")).isEqualTo(merged);
        project.write("from/bob/notes", "third\n");
        merge().exited(0);
        assertThat(shell("cat to/bob/notes*")).isEqualTo("theirs\nours\nthird\n");
    }

    @Test
    void neverWritesThroughALink() {
        project.write("from/folder/file", "x").write("outside/kept", "y");
        shell("ln -s ../outside to/folder");
        merge().exited(0);
        assertThat(shell("ls outside; ls to/folder.from-*")).isEqualTo("kept\nfile\n");
    }

    @Test
    void strictRefusesBeforeAnyChangeButForDotFiles() {
        project.write("from/.history", "1").write("to/.history", "2").write("to/.ssh/id", "2");
        merge("--strict").exited(0);
        project.write("from/.ssh/id", "1").write("from/new", "1");
        String before = project.tree("to");
        assertThat(merge("--strict").exited(1).err()).contains("from/.ssh/id differs");
        assertThat(project.tree("to")).isEqualTo(before);
    }

    @Test
    void leavesOutWhatIsSkippedOrOld() {
        project.write("from/skipped/file", "1").write("from/old", "1");
        shell("sleep 0.05; touch note; sleep 0.05; echo 1 >from/new; echo 1 >from/skipped/new");
        merge(
                        "--skip",
                        project.path("from/skipped").toString(),
                        "--since",
                        project.path("note").toString())
                .exited(0);
        assertThat(shell("ls -A to")).isEqualTo("new\n");
    }

    @Test
    void theComparisonNamesWhatTheScriptWouldKeepTwice() {
        differ();
        project.write("from/bob/skipped", "1").write("to/bob/skipped", "2");
        shell("ln -s a from/bob/link; ln -s b to/bob/link");
        assertThat(project.tasks(COMPARE.formatted(false)).exited(2).out())
                .contains("/home/bob/notes differs on n1 and n2", "/home/bob/kind differs", "/home/bob/link differs")
                .doesNotContain("bob/same", "authorized_keys", "bob/skipped");
        assertThat(project.tasks(COMPARE.formatted(true)).exited(0).all()).contains("kept as NAME.from-HOST");
    }

    @Test
    void aFolderWithTwoOwnersIsAlwaysRefused() {
        String arguments =
                "{path: /home, shared_storage_keep_both: true, listings: {n1: \"d 1 ./bob\\0\\0\", n2: \"d 2 ./bob\\0\\0\"}}";
        assertThatThrownBy(() -> new CannedHost().run("share_conflicts", arguments))
                .hasMessageContaining("/home/bob has uid 1 on n1 and 2 on n2");
    }

    private void differ() {
        project.write("from/bob/same", "x").write("to/bob/same", "x");
        project.write("from/bob/notes", "ours\n").write("to/bob/notes", "theirs\n");
        project.write("from/bob/kind/file", "folder\n").write("to/bob/kind", "file\n");
        project.write("from/bob/.ssh/authorized_keys", "ours\nboth\n")
                .write("to/bob/.ssh/authorized_keys", "both\ntheirs");
    }

    private Project.Ran merge(String... options) {
        List<String> command = new ArrayList<>(List.of("bash", SCRIPT));
        command.addAll(List.of(options));
        command.addAll(
                List.of(project.path("from").toString(), project.path("to").toString()));
        return project.program(command.toArray(String[]::new));
    }

    private String shell(String script) {
        return project.program("sh", "-ec", script).exited(0).out();
    }
}
