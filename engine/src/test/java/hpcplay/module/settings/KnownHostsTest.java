package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownHostsTest {
    @TempDir
    Path folder;

    private final LocalHost host = new LocalHost();

    @AfterEach
    void close() {
        host.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b ssh-rsa B                         | key: a ssh-rsa A                   | b ssh-rsa B;a ssh-rsa A;
            a,c ssh-rsa B;a ssh-dss D~;         | key: a ssh-rsa A                   | a ssh-dss D~;a ssh-rsa A;
            a ssh-rsa A;                        | key: "# a:22\\na ssh-dss D\\na ssh-rsa A" | a ssh-rsa A;a ssh-dss D;
            a ssh-rsa A;                        | key: "@cert-authority a ssh-rsa C" | a ssh-rsa A;@cert-authority a ssh-rsa C;
            @revoked a ssh-rsa B;               | key: a ssh-rsa A                   | @revoked a ssh-rsa B;a ssh-rsa A;
            a ssh-rsa A;a ssh-dss D;            | key: a ssh-rsa A, state: absent    | a ssh-dss D;
            '#a ssh-rsa A;a ssh-dss D;*,!a ssh-rsa B;@revoked a ssh-rsa B;' | state: absent | '#a ssh-rsa A;*,!a ssh-rsa B;@revoked a ssh-rsa B;'
            """)
    void editsOnce(String lines, String arguments, String after) throws IOException {
        String before = lines.replace(';', '\n').replace('~', '\r');
        Files.writeString(file(), before);
        assertThat(host.predict("known_hosts", task(arguments))).containsEntry("changed", "True");
        assertThat(Files.readString(file())).isEqualTo(before);
        host.run("known_hosts", task(arguments));
        assertThat(Files.readString(file()).replace('\n', ';').replace('\r', '~'))
                .isEqualTo(after);
        assertThat(host.run("known_hosts", task(arguments))).containsEntry("changed", "False");
    }

    @Test
    void findsAHashedNameAgain() {
        host.run("known_hosts", task("key: a ssh-rsa A, hash_host: true"));
        assertThat(file()).content().matches("\\|1\\|\\S+ ssh-rsa A\n");
        assertThat(host.run("known_hosts", task("key: a ssh-rsa A, hash_host: true")))
                .containsEntry("changed", "False");
        host.run("known_hosts", task("state: absent"));
        assertThat(file()).isEmptyFile();
    }

    @Test
    void neitherWritesThroughALinkNorOpensWhatItLedTo() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "private\n");
        Files.setPosixFilePermissions(other, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(file(), other);
        host.run("known_hosts", task("key: a ssh-rsa A"));
        assertThat(other).hasContent("private\n");
        assertThat(Files.isSymbolicLink(file())).isFalse();
        assertThat(Files.getPosixFilePermissions(file())).isEqualTo(Files.getPosixFilePermissions(other));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state: present           | needs a 'key'
            key: b ssh-rsa A         | no line of 'key' is for a
            key: ssh-rsa AAAA a@here | with the host first
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("known_hosts", task(arguments))).hasMessageContaining(message);
    }

    private Path file() {
        return folder.resolve("known_hosts");
    }

    private String task(String rest) {
        return "{name: A, path: %s, %s}".formatted(file(), rest);
    }
}
