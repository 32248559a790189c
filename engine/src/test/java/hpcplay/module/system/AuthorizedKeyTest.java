package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.system.PublicKey;
import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module on a file of the account that runs the tests. UsersIT has root write for another. */
class AuthorizedKeyTest {
    private static final String WHOLE =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILXRUj2GwM9fD5E3+QTt7vBfQ2PquqFo/LUDAAAgrwda";

    @TempDir
    Path folder;

    private final LocalHost host = new LocalHost();

    @AfterEach
    void disconnect() {
        host.close();
    }

    @Test
    void makesAPrivateFolderAndFile() throws IOException {
        Path file = folder.resolve(".ssh/keys");
        String task = task(file, "key: ssh-rsa AAA it's $(me) \\n");
        assertThat(host.predict("authorized_key", task)).containsEntry("changed", "True");
        assertThat(folder).isEmptyDirectory();

        assertThat(host.run("authorized_key", task)).containsEntry("keyfile", file.toString());
        assertThat(file).hasContent("ssh-rsa AAA it's $(me) \\n");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(folder.resolve(".ssh")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    /** A semicolon stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `# mine;odd;ssh-rsa A a`        | key: "ssh-rsa B b\\r\\n\\n# c\\nssh-rsa C" | `# mine;odd;ssh-rsa A a;ssh-rsa B b;ssh-rsa C;`
            ssh-rsa A a;                    | key: ssh-rsa A new                         | ssh-rsa A new;
            ssh-rsa A a;                    | key: ssh-rsa A a, comment: other           | ssh-rsa A other;
            ssh-rsa A a;                    | key: ssh-rsa A a, key_options: 'from="x y"' | from="x y" ssh-rsa A a;
            no-pty,from="a,b" ssh-rsa A a;  | key: 'from="a,b",no-pty ssh-rsa A a'       | no-pty,from="a,b" ssh-rsa A a;
            command="x ssh-rsa B" ssh-rsa A; | key: ssh-rsa B, state: absent             | command="x ssh-rsa B" ssh-rsa A;
            ssh-rsa A a;no-pty ssh-rsa A;ssh-rsa B; | key: ssh-rsa A z, state: absent    | ssh-rsa B;
            `# c;ssh-rsa A;sk-ssh-ed25519@openssh.com B;` | key: ssh-rsa C, exclusive: yes | `# c;ssh-rsa C;`
            """)
    void edits(String before, String arguments, String after) throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), before.replace(';', '\n'));
        String task = task(file, arguments);
        assertThat(host.run("authorized_key", task)).containsEntry("changed", before.equals(after) ? "False" : "True");
        assertThat(file).content().isEqualTo(after.replace(';', '\n'));
        assertThat(host.run("authorized_key", task)).containsEntry("changed", "False");
    }

    @Test
    void removesAKeyFromAFileWithCarriageReturns() throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), "ssh-rsa A a\r\nssh-rsa B b\r\n");
        host.run("authorized_key", task(file, "key: ssh-rsa A, state: absent"));
        assertThat(file).content().isEqualTo("ssh-rsa B b\r\n");
    }

    @Test
    void refusesAFileThatItCannotReadWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), "\n".repeat(1 << 20) + "ssh-rsa A\n");
        assertThatThrownBy(() -> host.run("authorized_key", task(file, "key: ssh-rsa A, state: absent")))
                .hasMessageEndingWith("has 1 MiB or more");
    }

    @Test
    void replacesALinkUnlessToldToFollowIt() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "ssh-rsa A\n");
        Path link = Files.createSymbolicLink(folder.resolve("keys"), target);
        host.run("authorized_key", task(link, "key: ssh-rsa B, follow: true"));
        assertThat(link).isSymbolicLink();
        host.run("authorized_key", task(link, "key: ssh-rsa C"));
        assertThat(link).hasContent("ssh-rsa A\nssh-rsa B\nssh-rsa C");
        assertThat(target).hasContent("ssh-rsa A\nssh-rsa B");
    }

    @Test
    void fetchesKeysFromAUrl() throws IOException {
        Path source = Files.writeString(folder.resolve("alice.keys"), "ssh-rsa A\nssh-rsa B\n");
        host.run("authorized_key", task(folder.resolve("keys"), "key: '" + source.toUri() + "'"));
        assertThat(folder.resolve("keys")).hasContent("ssh-rsa A\nssh-rsa B");
    }

    @Test
    void aDownloadHasTheTasksEnvironment() {
        Project project = new Project(folder).write("bin/curl", "#!/bin/sh\necho \"ssh-rsa A $https_proxy\"\n");
        project.program("chmod", "+x", "bin/curl").exited(0);
        String task = "- authorized_key: %s\n  environment: {PATH: '%s:/usr/bin:/bin', https_proxy: gate}"
                .formatted(task(project.path("keys"), "key: 'https://localhost/keys'"), project.path("bin"));
        project.tasks(task, "-l", "n1").exited(0);
        assertThat(project.read("keys")).isEqualTo("ssh-rsa A gate\n");
    }

    @Test
    void aRollbackPutsBackOnlyItsOwnLines() {
        Project project = new Project(folder).write("keys", "ssh-rsa A\n");
        project.tasks("- authorized_key: " + task(project.path("keys"), "key: ssh-rsa B, exclusive: true"), "-l", "n1")
                .exited(0);
        project.write("keys", project.read("keys") + "ssh-rsa C\n");
        project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.read("keys")).isEqualTo("ssh-rsa C\nssh-rsa A\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: /home/alice/id.pub                                | use lookup('file', PATH)
            key: "-----BEGIN OPENSSH PRIVATE KEY-----\\nhush"      | this is a private key
            key: "---- BEGIN SSH2 PUBLIC KEY ----"                 | ssh-keygen -i
            key: [ssh-rsa A]                                       | join a list
            key: ssh-rsa A, comment: "a\\nssh-rsa B"               | one line of text
            key: ssh-rsa A, key_options: no-pty ssh-rsa B          | spaces only inside double quotes
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("authorized_key", task(folder.resolve("keys"), arguments)))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void tellsAWholeKeyFromADamagedOne() {
        assertThat(Stream.of(
                                WHOLE,
                                WHOLE.substring(0, WHOLE.length() - 4),
                                WHOLE + "...",
                                WHOLE.replace("ssh-ed25519", "ssh-rsa"))
                        .map(line -> PublicKey.parse(line).orElseThrow().intact()))
                .containsExactly(true, false, false, false);
    }

    private static String task(Path file, String arguments) {
        return "{user: '%s', path: '%s', %s}".formatted(System.getProperty("user.name"), file, arguments);
    }
}
