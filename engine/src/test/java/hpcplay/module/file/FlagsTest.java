package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hpcplay.host.Command;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Uses only flags that a file's owner may set, and that keep nobody from removing the file. */
final class FlagsTest extends FileModuleFixture {
    @BeforeEach
    void needAFileSystemWithFlags() {
        assumeTrue(shell("touch f; chattr +d f && lsattr -v f >/dev/null && chattr -d f && echo yes; true")
                .equals("yes\n"));
    }

    @Test
    void flagsAreAddedTakenAwayOrSetExactly() {
        converge("file", "path: ROOT/f, attributes: +d");
        converge("file", "path: ROOT/f, attributes: +A");
        assertThat(field(run("stat", "path: ROOT/f"), "stat.attributes")).contains("nodump", "noatime");
        converge("file", "path: ROOT/f, attributes: A");
        assertThat(flags("f")).isEqualTo("A");
        converge("file", "path: ROOT/f, attr: -A");
        leavesAlone("file", "path: ROOT/f, attributes: ''");
        assertThat(flags("f")).isEmpty();
    }

    @Test
    void aFileThatIsWrittenAnewGetsItsFlagsAgain() {
        converge("copy", "content: one, dest: ROOT/new, attributes: +d");
        converge("lineinfile", "line: two, path: ROOT/new, attributes: +d");
        assertThat(flags("new")).isEqualTo("d");
    }

    @Test
    void aTreesLinksGetNone() {
        shell("mkdir tree; touch tree/a; ln -s ../f tree/l");
        converge("file", "path: ROOT/tree, recurse: true, follow: false, attributes: +d");
        assertThat(flags("tree/a") + "," + flags("f")).isEqualTo("d,");
    }

    @Test
    void aDryRunRemembersThem() {
        Machine dry = new Prediction().over(live());
        assertThat(run(dry, "file", "path: ROOT/f, attributes: +d").changes()).hasSize(1);
        assertThat(run(dry, "file", "path: ROOT/f, attributes: +d").changes()).isEmpty();
        assertThat(run(dry, "file", "path: ROOT/f, attributes: -d").changes()).hasSize(1);
    }

    @Test
    void theInverseRestoresThem() {
        shell("chattr +A f");
        Command change = (Command)
                run(live(), "file", "path: ROOT/f, attributes: d").changes().get(0);
        String done = "if {}; then echo done; fi";
        assertThat(shell(done, change.replay().done().orElseThrow())).isEqualTo("done\n");
        shell("{}", change.replay().inverse().orElseThrow().script());
        assertThat(shell(done, change.replay().done().orElseThrow())).isEmpty();
        assertThat(flags("f")).isEqualTo("A");
    }

    private void converge(String module, String arguments) {
        changes(module, arguments);
        leavesAlone(module, arguments);
    }

    private String flags(String name) {
        return shell("lsattr -d {} | cut -d ' ' -f 1 | tr -cd dA", name);
    }
}
