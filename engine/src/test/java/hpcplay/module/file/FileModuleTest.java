package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FileModuleTest extends FileModuleFixture {
    @Test
    void newParentsGetTheModeAndOldOnesKeepTheirs() {
        shell("mkdir a");
        Result result = converges("file", "path: ROOT/a/b/c/, state: directory, mode: '0750'");
        assertThat(tree(".")).containsExactly("a d 755", "a/b d 750", "a/b/c d 750");
        assertThat(field(result, "path")).isEqualTo("ROOT/a/b/c/");
        assertThat(field(result, "state")).isEqualTo("directory");
    }

    @Test
    void setGroupIdIsInheritedUnlessAnOctalModeClearsIt() {
        converges("file", "path: ROOT/a, state: directory, mode: '2775'");
        converges("file", "path: ROOT/a/inherits, state: directory, mode: g+w");
        converges("file", "path: ROOT/a/exact, state: directory, mode: '0755'");
        converges("file", "path: ROOT/a, mode: '0775'");
        assertThat(tree(".")).containsExactly("a d 775", "a/exact d 755", "a/inherits d 2775");
    }

    @Test
    void recursesIntoDirectoriesAndThroughLinks() {
        shell("mkdir -p a/b far; touch a/b/f far/g; chmod -R go= a far; ln -s ../far a/l; ln -s . a/self");
        changes("file", "path: ROOT/a, recurse: true, mode: g+rX, follow: false");
        assertThat(tree("far")).containsExactly("g f 600");
        changes("file", "path: ROOT/a, recurse: true, mode: g+rX");
        leavesAlone("file", "path: ROOT/a, recurse: true, mode: g+rX");
        assertThat(tree(".")).contains("a d 750", "a/b d 750", "a/b/f f 640", "far d 750", "far/g f 640");
    }

    @Test
    void touchAlwaysChangesUnlessTimesArePreserved() {
        changes("file", "path: ROOT/f, state: touch, mode: 420");
        shell("echo kept >f; touch -d @5 f");
        leavesAlone("file", "path: ROOT/f, state: touch, access_time: preserve, modification_time: preserve");
        changes("file", "path: ROOT/f, state: touch");
        assertThat(shell("stat -c %Y f")).isNotEqualTo("5\n");
        assertThat(read("f")).isEqualTo("kept\n");
    }

    @Test
    void setsAGivenTime() {
        shell("touch f");
        changes("file", "path: ROOT/f, modification_time: '202001021530.45'");
        leavesAlone("file", "path: ROOT/f, modification_time: '202001021530.45'");
        assertThat(shell("stat -c %y f")).startsWith("2020-01-02 15:30:45");
        assertThat(fails("file", "path: ROOT/f, access_time: yesterday")).hasMessageContaining("%Y%m%d%H%M.%S");
        changes("file", "path: ROOT/f, access_time: 5 Feb 2019, access_time_format: '%d %b %Y'");
        assertThat(shell("stat -c %x f")).startsWith("2019-02-05 00:00:00");
        assertThat(fails("file", "path: ROOT/f, access_time: '1', access_time_format: '%Q'"))
                .hasMessageContaining("'%Q'");
        assertThat(fails("file", "path: ROOT/f, access_time: '202013451530.45'"))
                .hasMessageContaining("access_time");
    }

    @Test
    void linksAreMadeAndRepointedWithoutDescendingIntoTheOldTarget() {
        shell("mkdir 12 13");
        converges("file", "src: '12', dest: ROOT/default, state: link");
        converges("file", "src: '13', dest: ROOT/default, state: link, mode: '0700'");
        assertThat(tree(".")).containsExactly("12 d 755", "13 d 700", "default l 777 13");
        assertThat(field(run("file", "path: ROOT/default"), "src")).isEqualTo("13");
        assertThat(field(run("file", "path: ROOT/default, state: directory"), "path"))
                .isEqualTo("ROOT/13");
    }

    @Test
    void aLinkNeedsForceToDangleOrToReplace() {
        shell("mkdir empty full; touch f full/g");
        assertThat(fails("file", "src: nowhere, dest: ROOT/l, state: link").missingPrerequisite())
                .isTrue();
        assertThat(fails("file", "src: full, dest: ROOT/f, state: link")).hasMessageContaining("force: true");
        assertThat(fails("file", "src: f, dest: ROOT/full, state: link, force: true"))
                .hasMessageContaining("not empty");
        assertThat(fails("file", "src: f, dest: ROOT/f, state: link, force: true"))
                .hasMessageContaining("its own target");
        converges("file", "src: nowhere, dest: ROOT/f, state: link, force: true");
        converges("file", "src: full, dest: ROOT/empty, state: link, force: true");
        assertThat(tree(".")).contains("f l 777 nowhere", "empty l 777 full");
    }

    @Test
    void hardLinksShareAFile() {
        shell("echo one >f; touch taken");
        assertThat(field(converges("file", "src: ROOT/f, dest: ROOT/g, state: hard"), "state"))
                .isEqualTo("hard");
        assertThat(shell("stat -c %i g")).isEqualTo(shell("stat -c %i f"));
        assertThat(fails("file", "src: ROOT/f, dest: ROOT/taken, state: hard")).hasMessageContaining("force: true");
    }

    @Test
    void removesTreesButNotWhatLinksPointTo() {
        shell("mkdir -p a/b kept; touch kept/f; ln -s ../kept a/l; ln -s kept l");
        converges("file", "path: ROOT/a, state: absent");
        converges("file", "path: ROOT/l/, state: absent");
        leavesAlone("file", "path: ROOT/kept/f/below, state: absent");
        assertThat(tree(".")).containsExactly("kept d 755", "kept/f f 644");
    }

    @Test
    void refusesToRemoveTheRoot() {
        assertThatThrownBy(() -> run(new Prediction().over(live()), "file", "path: '//', state: absent"))
                .hasMessageContaining("refusing to remove /");
    }

    @Test
    void expandsHomeAndVariablesAndRelativePaths() {
        changes("file", "path: ~/a, state: directory");
        changes("file", "path: $HOME/b, state: directory");
        changes("file", "path: c/$HPCPLAY_UNSET, state: directory");
        assertThat(tree(".")).containsExactly("a d 755", "b d 755", "c d 755", "c/$HPCPLAY_UNSET d 755");
        assertThat(field(run("stat", "path: ~daemon/../../etc"), "stat.path"))
                .isEqualTo(shell("printf %s ~daemon/../../etc"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            path: ROOT/none, mode: '0600'                 | does not exist             | true
            path: ROOT/none/f, state: touch               | none does not exist        | true
            path: ROOT/f, owner: hpcplay-nobody           | no user 'hpcplay-nobody'   | true
            path: ROOT/f, group: hpcplay-nobody           | no group 'hpcplay-nobody'  | true
            path: ~hpcplay-nobody/f                       | no such user               | true
            path: ROOT/f, state: directory                | already exists as a file   | false
            path: ROOT/f/d, state: directory              | f is not a directory       | false
            path: ROOT, state: file                       | is a directory             | false
            path: ROOT/f, mode: 755                       | octal in quotes            | false
            path: ROOT/f, state: touch, recurse: true     | needs 'state: directory'   | false
            path: ROOT/f, src: x                          | needs 'state: link'        | false
            path: '', state: absent                       | cannot be empty            | false
            """)
    void explainsWhatItCannotDo(String arguments, String message, boolean missing) {
        shell("touch f");
        HostFailure failure = fails("file", arguments);
        assertThat(failure).hasMessageContaining(message);
        assertThat(failure.missingPrerequisite()).isEqualTo(missing);
    }
}
