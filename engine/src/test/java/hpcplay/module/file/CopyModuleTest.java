package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Change;
import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import hpcplay.source.Json;
import hpcplay.value.Value;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CopyModuleTest extends FileModuleFixture {
    @Test
    void writesContentAndTellsOfIt() {
        Result result = converges("copy", "content: abc, dest: ROOT/f");
        assertThat(read("f")).isEqualTo("abc");
        assertThat(field(result, "checksum")).isEqualTo("a9993e364706816aba3e25717850c26c9cd0d89d");
        assertThat(field(result, "size")).isEqualTo("3");
        assertThat(field(result, "owner")).isEqualTo(shell("id -un").strip());
        converges("copy", "content: {a: [1, true]}, dest: ROOT/f");
        assertThat(read("f")).isEqualTo("{\"a\": [1, true]}");
    }

    @Test
    void aNewFileFollowsTheUmaskAndAnOldOneKeepsItsMode() {
        run(live("027"), "copy", "content: one, dest: ROOT/f");
        converges("copy", "content: two, dest: ROOT/f");
        assertThat(tree(".")).containsExactly("f f 640");
        converges("copy", "content: two, dest: ROOT/f, mode: u+x");
        assertThat(tree(".")).containsExactly("f f 740");
        converges("copy", "content: three, dest: ROOT/f, mode: '0400'");
        assertThat(tree(".")).containsExactly("f f 400");
    }

    @Test
    void withoutForceItOnlyCreates() {
        converges("copy", "content: one, dest: ROOT/f, force: false");
        leavesAlone("copy", "content: two, dest: ROOT/f, force: false, mode: '0600'");
    }

    @Test
    void streamsALargeBinaryFileIntoADirectory() {
        shell("head -c 20000000 /dev/urandom >blob; chmod 750 blob");
        Result result = converges("copy", "src: blob, dest: ROOT/new/deep/, mode: preserve, directory_mode: '0700'");
        assertThat(field(result, "dest")).isEqualTo("ROOT/new/deep/blob");
        assertThat(tree("new")).containsExactly("deep d 700", "deep/blob f 750");
        shell("cmp blob new/deep/blob");
        assertThat(fails("slurp", "src: ROOT/blob")).hasMessageContaining("larger than 8 MiB");
    }

    @Test
    void copiesALocalTreeOrWhatItHolds() {
        shell("mkdir -p skel/sub skel/empty; echo x >skel/sub/f; ln -s sub/f skel/l; ln -s nowhere skel/dangling");
        converges("copy", "src: skel, dest: ROOT/whole, mode: '0640', directory_mode: '0750'");
        converges("copy", "src: skel/, dest: ROOT/inside");
        assertThat(tree("whole/skel"))
                .containsExactly("dangling l 777 nowhere", "empty d 750", "l f 640", "sub d 750", "sub/f f 640");
        assertThat(read("inside/sub/f")).isEqualTo("x\n");
    }

    @Test
    void copiesFilesAndTreesWithinTheHost() {
        shell("mkdir -p from/sub; echo x >from/sub/f; chmod 750 from/sub from/sub/f; ln -s sub from/l");
        converges("copy", "src: ROOT/from/sub/f, dest: ROOT/twin, remote_src: true");
        assertThat(read("twin")).isEqualTo("x\n");
        changes("copy", "src: ROOT/from/, dest: ROOT/to, remote_src: true");
        leavesAlone("copy", "src: ROOT/from/, dest: ROOT/to, remote_src: true");
        assertThat(tree("to")).isEqualTo(tree("from"));
    }

    @Test
    void aTreeKeepsItsLinksIfAskedAndMendsItsDirectories() {
        shell("mkdir -p skel/sub to/sub; echo x >skel/sub/f; ln -s sub skel/l; ln -s . skel/self");
        converges("copy", "src: skel/, dest: ROOT/to, local_follow: false, directory_mode: '0700'");
        assertThat(tree("to")).containsExactly("l l 777 sub", "self l 777 .", "sub d 700", "sub/f f 644");
        assertThat(fails("copy", "src: ROOT/skel, dest: ROOT/to, remote_src: true, local_follow: true"))
                .hasMessageContaining("leave out 'local_follow'");
    }

    @Test
    void theCopyOfAPrivateDirectoryOnTheHostIsPrivate() {
        shell("mkdir -m 700 from");
        changes("copy", "src: ROOT/from/, dest: ROOT/to, remote_src: true");
        assertThat(tree(".")).contains("to d 700");
    }

    @Test
    void unsafeWritesOverwriteOnlyWhatCannotBeReplaced() throws IOException {
        shell("printf old >f; ln f twin");
        converges("copy", "content: new, dest: ROOT/f, unsafe_writes: true");
        assertThat(shell("ls -A; cat f twin")).isEqualTo("f\ntwin\nnewold");

        // Not even root can make a file in a process's directory.
        Process own = new ProcessBuilder("cat").start();
        try {
            String setting = "/proc/" + own.pid() + "/oom_score_adj";
            String arguments = "content: \"999\\n\", dest: " + setting;
            assertThat(fails("copy", arguments)).hasMessageContaining("no file can be made");
            converges("copy", arguments + ", unsafe_writes: true, validate: grep -q 999 %s");
            assertThat(read(setting)).isEqualTo("999\n");
        } finally {
            own.destroy();
        }
    }

    @Test
    void aLinkIsReplacedUnlessItIsFollowed() {
        shell("echo old >f; ln -s f l");
        converges("copy", "content: through, dest: ROOT/l, follow: true");
        converges("copy", "content: instead, dest: ROOT/l");
        assertThat(read("f")).isEqualTo("through");
        assertThat(tree(".")).containsExactly("f f 644", "l f 644");
    }

    @Test
    void aBackupIsAsPrivateAsTheOriginal() {
        shell("printf old >f; chmod 600 f");
        String backup = field(run("copy", "content: new, dest: ROOT/f, backup: true, mode: '0644'"), "backup_file");
        assertThat(backup).matches("ROOT/f\\.\\d+\\.\\d{4}-\\d\\d-\\d\\d@\\d\\d:\\d\\d:\\d\\d~");
        assertThat(shell("cat f.*~; stat -c ' %a' f.*~")).isEqualTo("old 600\n");
        leavesAlone("copy", "content: new, dest: ROOT/f, backup: true");
    }

    @Test
    void aFailedValidationLeavesTheOldFileAndNoOther() {
        write("f", "old");
        String validate = ", dest: ROOT/f, validate: \"sh -c 'grep good $0 || { echo line 1 is bad; exit 3; }' %s\"";
        assertThat(fails("copy", "content: bad" + validate))
                .hasMessageEndingWith("f: failed to validate (exit status 3): line 1 is bad");
        assertThat(fails("copy", "content: bad, mode: '0600'" + validate)).hasMessageNotContaining("line 1");
        converges("copy", "content: good" + validate);
    }

    @Test
    void theValidatorSeesAPrivateFileAndNoShell() {
        converges("copy", "content: x, dest: ROOT/f, validate: 'cp -p %s ROOT/$(id);seen'");
        converges("copy", "content: y, dest: ROOT/f, validate: 'dd if=%s of=/dev/null'");
        assertThat(tree(".")).containsExactly("$(id);seen f 600", "f f 644");
    }

    @Test
    void aLinkPutAtTheTemporaryNameRedirectsNothing() {
        shell("printf safe >other; chmod 600 other");
        run("copy", "content: x, dest: ROOT/f, mode: '0666', validate: 'ln -sf ROOT/other %s'");
        assertThat(shell("cat other; stat -c ' %a' other")).isEqualTo("safe 600\n");
    }

    @Test
    void contentThatArrivesIncompleteIsNotPutInPlace() {
        shell("printf whole >source; printf old >f");
        Change change = run(new Prediction().over(live()), "copy", "src: ROOT/source, dest: ROOT/f, remote_src: true")
                .changes()
                .get(0);
        write("source", "cut");
        assertThatThrownBy(() -> live().apply(change)).hasMessageContaining("incomplete");
        assertThat(shell("ls -A; cat f")).isEqualTo("f\nsource\nold");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "it's \"x\"", "two\nlines\n", "$(touch no)`id`", "-rf", "größe ☃", "*", "b\\n{}%s"})
    void awkwardNamesStayData(String name) {
        String folder = Json.write(Value.of("ROOT/" + name));
        String file = Json.write(Value.of("ROOT/" + name + "/" + name));
        converges("file", "state: directory, mode: '0750', path: " + folder);
        converges("copy", "content: x, validate: test -s %s, dest: " + file);
        converges("file", "state: link, dest: ROOT/l, src: " + Json.write(Value.of(name + "/" + name)));
        converges("lineinfile", "line: z, path: ROOT/l");
        changes("file", "recurse: true, mode: o=, path: " + folder);
        assertThat(read(name + "/" + name)).isEqualTo("x\nz\n");
        converges("file", "state: absent, path: " + folder);
        assertThat(shell("ls -A")).isEqualTo("l\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            content: x, dest: ROOT/no/parent              | ROOT/no does not exist
            content: x, dest: ROOT                        | must name a file
            content: x, dest: ROOT/pipe                   | is a named pipe
            content: x, dest: ROOT/f, validate: 'true'    | %s stands for the file
            content: x, src: y, dest: ROOT/f              | only one of
            src: ROOT/no, dest: ROOT/f, remote_src: true  | ROOT/no does not exist
            content: x, dest: ROOT/f, checksum: abc       | does not match the expected checksum
            content: x, dest: ROOT/f, attributes: +q      | some of the letters
            src: pipe, dest: ROOT/f                       | not a regular file
            """)
    void explainsWhatItCannotDo(String arguments, String message) {
        shell("mkfifo pipe");
        assertThat(fails("copy", arguments)).hasMessageContaining(message.replace("ROOT", root().toString()));
    }
}
