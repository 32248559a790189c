package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.Download;
import hpcplay.module.CannedHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The modules for apt's sources and keys, in a dry run over a folder that stands for /etc/apt. */
class AptSourcesTest {
    private static final Path KEYS =
            Path.of("src/test/resources/parity/apt_sources").toAbsolutePath();
    // As gpg shows them.
    private static final String SITE = "E6FFB290BC0E96C58C0384CD7A3D53976550F624";
    private static final String OTHER = "9D6B1D44870F4009DC025B3BD1A30501976E76D5";

    private final CannedHost host = new CannedHost().says(new AptIndex(), "5000\n");

    @TempDir
    Path etc;

    @BeforeEach
    void nameTheFolders() {
        host.says(new AptFolders(), "%1$s\n%1$s/sources.list\n%1$s/lists\n%1$s/trusted\n\n".formatted(etc));
    }

    @Test
    void aNewSourceGetsAFileAndARefresh() {
        String task = "repo: deb [arch=amd64]  https://me:word@example.org/a.b stable main";
        assertThat(host.notes("apt_repository", task)).containsExactly("package index: refresh");
        assertThat(text("lists/example_org_a_b.list"))
                .isEqualTo("deb [arch=amd64] https://me:word@example.org/a.b stable main\n");
        assertThat(host.run("apt_repository", task).changes()).isEmpty();
        assertThat(etc).isEmptyDirectory();
    }

    @Test
    void otherLinesStayAsTheyAreWritten() throws IOException {
        Files.writeString(
                etc.resolve("sources.list"), "#note\r\n#deb\tfile:/a ./ # why\r\ndeb file:/b  ./\r\ndeb file:/c ./");
        host.run("apt_repository", "repo: deb file:/a ./");
        host.run("apt_repository", "{repo: 'deb file:/b ./', state: absent}");
        host.run("apt_repository", "{repo: 'deb file:/d ./', filename: " + etc + "/sources}");
        assertThat(text("sources.list"))
                .isEqualTo("#note\r\ndeb\tfile:/a ./ # why\r\ndeb file:/c ./\ndeb file:/d ./\n");
    }

    @Test
    void aPpaBringsOnlyTheKeyThatLaunchpadNames() throws IOException {
        host.says(
                new Download("https://api.launchpad.net/1.0/~lab/+archive/tools", true),
                "{\"signing_key_fingerprint\": \"" + OTHER + "\"}");
        host.says(
                new Download(new KeyServer("hkps://keyserver.ubuntu.com").url(OTHER), true),
                key("site") + key("other"));
        String task = "{repo: 'ppa:lab/tools', codename: noble}";
        host.run("apt_repository", task);
        assertThat(text("lists/ppa_lab_tools_noble.list"))
                .isEqualTo("deb https://ppa.launchpadcontent.net/lab/tools/ubuntu noble main\n");
        assertThat(fingerprints("trusted/D1A30501976E76D5.gpg")).containsExactly(OTHER);
        assertThat(host.run("apt_repository", task).changes()).isEmpty();
    }

    @Test
    void aKeyLeavesAnArmouredKeyringToTheOthers() throws IOException {
        Files.writeString(
                Files.createDirectory(etc.resolve("trusted")).resolve("both.asc"), key("site") + key("other"));
        assertThat(host.run("apt_key", "file: " + KEYS + "/other.asc").changes())
                .isEmpty();
        assertThat(host.run("apt_key", "{id: '0x976e76d5', state: absent}").changes())
                .hasSize(1);
        assertThat(text("trusted/both.asc")).isEqualTo(key("site"));
        host.run("apt_key", "{id: " + SITE + ", state: absent}");
        assertThat(state("trusted/both.asc").exists()).isFalse();
    }

    @Test
    void anExpiredKeyIsReplacedOnce() throws IOException {
        Path keyring = Files.writeString(etc.resolve("aged.asc"), key("expired"));
        String task = "{file: " + KEYS + "/renewed.asc, keyring: " + keyring + "}";
        assertThat(host.run("apt_key", task).result().changed()).isTrue();
        assertThat(text("aged.asc")).isEqualTo(key("renewed"));
        assertThat(host.run("apt_key", task).changes()).isEmpty();
    }

    @Test
    void aSourcesFileComesAndGoesWithItsKey() throws IOException {
        host.says(new Download("https://example.org/key", true), key("site"));
        String task =
                "{name: My_Site, uris: 'file:/a', suites: [b, c], by_hash: no, signed_by: 'https://example.org/key'}";
        host.run("deb822_repository", task);
        assertThat(text("lists/my-site.sources")).isEqualTo("""
                By-Hash: no
                X-Repolib-Name: My_Site
                Signed-By: %s/keyrings/my-site.asc
                Suites: b c
                Types: deb
                URIs: file:/a
                """.formatted(etc));
        assertThat(fingerprints("keyrings/my-site.asc")).containsExactly(SITE);
        assertThat(host.run("deb822_repository", task).changes()).isEmpty();
        assertThat(host.run("deb822_repository", "{name: my site, state: absent}")
                        .changes())
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apt_repository    | repo: 'https://example.org'               | is not a source
            apt_repository    | repo: 'deb [a=b] file:/a'                 | is not a source
            apt_repository    | repo: '# deb file:/a ./'                  | is not a source
            apt_repository    | repo: "deb file:/a ./\\ndeb file:/b ./"   | one line
            apt_key           | id: xyz                                   | hexadecimal
            apt_key           | keyserver: example.org                    | with 'id'
            apt_key           | keyserver: 'a b', id: DEADBEEF            | must be a host
            apt_key           | data: nothing                             | not a public key
            apt_key           | file: KEYS/site.asc, id: DEADBEEF         | does not have the id
            apt_key           | file: KEYS/expired.asc                    | has expired
            apt_key           | file: KEYS/site.asc, keyring: KEYS/InRelease | not a keyring
            deb822_repository | name: '../'                               | letter or digit
            deb822_repository | name: a, suites: b                        | needs 'uris'
            deb822_repository | name: a, types: rpm                       | deb-src or both
            deb822_repository | name: "a\\nTrusted: yes"                  | one line
            """)
    void refuses(String module, String arguments, String message) {
        assertThatThrownBy(() -> host.run(module, "{" + arguments.replace("KEYS", KEYS.toString()) + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private static String key(String name) throws IOException {
        return Files.readString(KEYS.resolve(name + ".asc"));
    }

    private PathState state(String file) {
        return host.predicted().observe(PathQuery.content(HostPath.of(etc + "/" + file)));
    }

    private String text(String file) {
        return state(file).readable().text();
    }

    private List<String> fingerprints(String file) {
        return PgpKey.allIn(state(file).readable()).stream()
                .map(PgpKey::fingerprint)
                .toList();
    }
}
