package hpcplay.transport;

import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.TransportException.Kind.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real ssh client makes of a target. Nothing here connects. */
final class SshSettingsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeConfiguration() throws IOException {
        Files.writeString(
                folder.resolve("more"),
                "Host node\nHostName 127.77.0.9\nUser filed\nPort 1\nIdentityFile /keys/%r@%h\n");
        Files.writeString(
                folder.resolve("config"),
                "Include " + folder + "/more\nHost node\nMatch host other\nHostKeyAlias leaked\n");
    }

    @Test
    void includeMatchAndTokensAreRead() {
        SshSettings settings = resolve("node");
        assertThat(settings.endpoint()).isEqualTo("127.77.0.9 port 1");
        assertThat(settings.find("HostKeyAlias")).isEmpty();
        assertThat(settings.path(settings.get("IdentityFile"))).hasToString("/keys/filed@127.77.0.9");
    }

    @Test
    void variablesBeatArgumentsAndArgumentsBeatFiles() {
        assertThat(resolve("node", "-o", "User=argued").user()).isEqualTo("argued");
        SshSettings settings = SshClient.resolve(
                "node",
                new Target.Ssh(
                        "node",
                        Optional.of(3),
                        Optional.of("set"),
                        Optional.of("/my \"key\""),
                        Optional.empty(),
                        target("node", "-oUser=argued", "-p2").sshArguments(),
                        Duration.ofSeconds(7)));
        assertThat(settings.user()).isEqualTo("set");
        assertThat(settings.port()).isEqualTo(3);
        assertThat(settings.get("IdentityFile")).isEqualTo("/my \"key\"");
        assertThat(settings.connectTimeout()).hasSeconds(7);
    }

    @Test
    void aTimeoutOfZeroIsNoLimit() {
        assertThat(resolve("node", "-oConnectTimeout=0").connectTimeout()).isGreaterThan(Duration.ofHours(1));
    }

    @Test
    void ansiblesUsualArgumentsAreAccepted() {
        SshSettings settings = resolve("node", "-C", "-o", "ControlMaster=auto", "-o", "ControlPersist=60s");
        settings.requireSupported(false);
        assertThat(settings.isOn("Compression")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -oStrictHostKeyCheking=no       | stricthostkeycheking
            StrictHostKeyChecking=no        | is not an option
            -o                              | needs a value
            -Wnode:22                       | starts no shell
            -R8080:localhost:80             | ClearAllForwardings=yes
            -tt                             | RequestTTY
            -oRemoteCommand=tmux            | RemoteCommand
            -oRevokedHostKeys=/revoked      | RevokedHostKeys
            -oKnownHostsCommand=/bin/true   | KnownHostsCommand
            -I/lib/token.so                 | PKCS11Provider
            """)
    void whatCannotBeHonouredIsAnError(String argument, String complaint) {
        assertFails(UNREACHABLE, () -> resolve("node", argument).requireSupported(false))
                .startsWith("label: ")
                .contains(complaint);
    }

    @Test
    void aNameCannotBecomeCodeInAProxyCommand() {
        assertThat(resolve("node", "-oProxyCommand=nc %h %p %%").proxyCommand()).contains("nc 127.77.0.9 1 %");
        assertFails(
                        UNREACHABLE,
                        () -> resolve("node", "-oProxyCommand=nc %h", "-oHostName=a;b")
                                .proxyCommand())
                .contains("a;b");
    }

    @Test
    void aJumpHostInheritsOnlyTheConfigurationFile() {
        Target.Ssh hop = SshClient.jumpHost("label", "first,me@[::1]:2200", target("node", "-oHostKeyAlias=inner"));
        SshSettings settings = SshClient.resolve("hop", hop);
        assertThat(hop.sshArguments()).containsSequence("-F", folder + "/config");
        assertThat(settings.user() + " at " + settings.endpoint()).isEqualTo("me at ::1 port 2200");
        assertThat(settings.find("ProxyJump")).contains("first");
        assertThat(settings.find("HostKeyAlias")).isEmpty();
    }

    private SshSettings resolve(String host, String... arguments) {
        return SshClient.resolve("label", target(host, arguments));
    }

    private Target.Ssh target(String host, String... arguments) {
        List<String> words = Stream.concat(Stream.of("-F", folder + "/config"), Stream.of(arguments))
                .toList();
        return new Target.Ssh(
                host,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                words,
                Duration.ofSeconds(10));
    }
}
