package hpcplay.module.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.host.file.HostPath;
import hpcplay.lab.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GetUrlModuleTest extends Site {
    private static final String ONE = "c7059bb19433cc3cabaa6236c83d56668a843dd2";

    private static String download(String more) {
        return "- get_url: {dest: \"HOST/file\", tmp_dest: \"HOST/staging\", " + more + "}\n";
    }

    @Test
    void downloadsOnceAndLeavesNothingElse() {
        String task = download("url: 'http://SERVER/one', mode: '0640', checksum: 'sha1:" + ONE + "'");
        String before = project.tree("host");
        assertThat(run(task, "--dry-run").exited(0).recap("n1")).contains("changed=1");
        assertThat(project.tree("host")).isEqualTo(before);

        assertThat(run(task).exited(0).recap("n1")).contains("changed=1");
        assertThat(project.tree("host")).contains("./file f 640", ONE).doesNotContain("staging/");
        requests.clear();
        assertThat(run(task).exited(0).recap("n1")).doesNotContain("changed");
        assertThat(requests).isEmpty();
    }

    @Test
    void replacesOnlyWhatDiffersAndRollsBack() {
        project.write("host/file", "one\n");
        assertThat(run(download("url: 'http://SERVER/one'")).exited(0).recap("n1"))
                .doesNotContain("changed");
        assertThat(run(download("url: 'http://SERVER/two'"), "--diff").exited(0).out())
                .contains("-one", "+two");
        assertThat(project.read("host/file")).isEqualTo("two\n");
        assertThat(project.records("rollback", "last", "--yes").exited(0).all()).doesNotContain("not rolled back");
        assertThat(project.read("host/file")).isEqualTo("one\n");
    }

    @Test
    void aWrongChecksumLeavesTheOldFile() {
        project.write("host/file", "old\n");
        String before = project.tree("host");
        assertThat(run(download("url: 'http://SERVER/two', checksum: 'sha1:" + ONE + "'"))
                        .exited(2)
                        .all())
                .contains("did not match " + ONE);
        assertThat(project.tree("host")).isEqualTo(before);
    }

    @Test
    void aDryRunDoubtsWhatAnEarlierCommandMayBring() {
        String task = download("url: 'http://SERVER/none'");
        assertThat(run(task, "--check").exited(2).all()).contains("HTTP Error 404");
        assertThat(run("- command: 'true'\n" + task, "--check").exited(0).out()).contains("may change");
    }

    @Test
    void removesTheDownloadThatAnEarlierRunLeftForTheSameFile() {
        HostPath staging = HostPath.of(project.path("host/staging").toString());
        for (String dest : List.of("file", "other")) {
            String name = StagedDownload.in(staging, staging.parent().resolve(dest))
                    .file()
                    .name();
            project.write("host/staging/" + name.replaceFirst("(\\.[^.]+){2}$", ".earlier." + dest), "");
        }
        run(download("url: 'http://SERVER/one'")).exited(0);
        assertThat(project.tree("host/staging")).contains(".earlier.other").doesNotContain(".earlier.file");
    }

    @Test
    void keepsThePasswordToItself() {
        watch("curl");
        Project.Ran ran = run(
                download("url: 'http://SERVER/private/one', url_username: alice, url_password: '{{ site_password }}'")
                        + "  environment: {PATH: '{{ out }}/bin:/usr/bin:/bin'}\n"
                        + download("url: 'http://alice:{{ site_password }}@SERVER/private/two'"),
                secrets(),
                "-vv",
                "--diff",
                "--save-scripts",
                project.path("scripts").toString());
        ran.exited(0);
        assertThat(project.read("host/file")).isEqualTo("two\n");
        assertThat(project.read("calls")).contains("--anyauth");
        assertNoTraceOfThePassword(ran);
    }

    @Test
    void itsScriptPassesShellcheck() {
        run(
                        download("url: 'http://SERVER/one', checksum: 'sha1:" + ONE + "'")
                                + "- uri: {url: 'http://SERVER/one'}",
                        "--save-scripts",
                        project.path("scripts").toString())
                .exited(0);
        assertThat(project.read("scripts/n1.sh")).contains("http://" + address() + "/one");
        Tools.assertShellcheckPasses(project, "scripts/n1.sh");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            url: SERVER/one                                      | must be a URL
            url: 'http://SERVER/one', checksum: 'crc:12'         | ALGORITHM:DIGITS
            url: 'http://SERVER/one', checksum: 'md5:xyz'        | hexadecimal
            url: 'http://SERVER/one', headers: {'a b': c}        | a mapping of header names
            url: 'http://SERVER/one', unredirected_headers: [X]  | Authorization and Cookie
            url: 'http://SERVER/one', owner: nobody-at-all       | there is no user
            """)
    void refusesBadInputBeforeItDownloads(String arguments, String message) {
        String before = project.tree("host");
        assertThat(run(download(arguments)).all()).contains(message);
        assertThat(project.tree("host")).isEqualTo(before);
    }
}
