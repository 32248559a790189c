package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepositoriesTest {
    private static final Path KEYS = Path.of("src/test/resources/rpm/keys.asc").toAbsolutePath();
    // As gpg shows them.
    private static final String FIRST = "0661729815183EE050E14F773558C8D845B76628";
    private static final String SECOND = "99CE81E017AB4958E92850940A6769A3298AF924";

    @TempDir
    Path folder;

    @Test
    void keepsOneSectionAndLeavesTheOthersAsWritten() throws IOException {
        String others = "# the site's\n[other]\nbaseurl=file:///a\n\n";
        Path file = Files.writeString(folder.resolve("site.repo"), others + "[epel]\nmetalink=file:///old\n");
        String epel =
                "name: epel, description: EPEL, baseurl: [file:///a, file:///b], gpgcheck: yes, exclude: 'slurm*,munge'";
        try (LocalHost host = new LocalHost()) {
            assertThat(host.predict("yum_repository", task(epel))).containsEntry("changed", "True");
            assertThat(file).content().contains("metalink");
            assertThat(host.run("yum_repository", task(epel + ", mode: '0600'")))
                    .containsEntry("changed", "True");
            assertThat(file).hasContent(others + """
                    [epel]
                    baseurl = file:///a
                    \tfile:///b
                    exclude = slurm* munge
                    gpgcheck = 1
                    name = EPEL

                    """);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(host.run("yum_repository", task(epel))).containsEntry("changed", "False");
            host.run("yum_repository", task("name: epel, state: absent"));
            assertThat(file).hasContent(others);
            host.run("yum_repository", task("name: other, state: absent"));
            assertThat(file).doesNotExist();
            assertThat(host.run("yum_repository", task("name: other, state: absent")))
                    .containsEntry("changed", "False");
        }
    }

    @Test
    void importsEachKeyOfAFileOnceOrOnlyThoseVouchedFor() {
        CannedHost host = new CannedHost().says(new RpmKeyModule.Trusted(), "");
        assertThat(host.notes(
                        "rpm_key", "{key: " + KEYS + ", fingerprint: '" + SECOND.replaceAll("....", "$0 ") + "'}"))
                .containsExactly("rpm key " + SECOND + ": import");
        assertThat(host.notes("rpm_key", "key: file://" + KEYS)).containsExactly("rpm key " + FIRST + ": import");
        assertThat(host.notes("rpm_key", "key: " + KEYS)).isEmpty();
        String removal = "{key: '0x" + FIRST.substring(32) + "', state: absent}";
        assertThat(host.notes("rpm_key", removal)).containsExactly("rpm key " + FIRST + ": remove");
        assertThat(host.notes("rpm_key", removal)).isEmpty();
    }

    @Test
    void aKeyThatIsCutShortIsNoKey() throws IOException {
        assertThat(SigningKey.allIn(Files.readString(KEYS).replaceAll("(?m)^.*\n=.{4}\n", "")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yum_repository    | name: a, baseurl: b, description: "c\\ngpgcheck=0" | one line of text
            yum_repository    | name: 'a]', baseurl: b, description: c  | letters, digits
            yum_repository    | name: a, file: ../b, state: absent      | without a folder
            yum_repository    | name: a, description: c                 | needs 'baseurl'
            yum_repository    | name: a, baseurl: b                     | needs 'description'
            zypper_repository | name: ../a, repo: /b                    | no / [ ]
            zypper_repository | repo: /b                                | needs 'name' and 'repo'
            zypper_repository | name: a, repo: /b.repo                  | leave out 'name'
            zypper_repository | repo: '*'                               | runrefresh
            rpm_key           | key: KEYS, fingerprint: ABCD            | does not match
            rpm_key           | key: /etc/passwd                        | holds no public key
            rpm_key           | key: DEADBEEF                           | give its file or URL
            """)
    void refuses(String module, String arguments, String message) {
        CannedHost host = new CannedHost().says(new RpmKeyModule.Trusted(), "");
        assertThatThrownBy(() -> host.run(module, "{" + arguments.replace("KEYS", KEYS.toString()) + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private String task(String arguments) {
        return "{reposdir: " + folder + ", file: site, " + arguments + "}";
    }
}
