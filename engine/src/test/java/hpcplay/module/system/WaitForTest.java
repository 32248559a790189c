package hpcplay.module.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.LocalHost;
import hpcplay.value.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitForTest {
    private final LocalHost host = new LocalHost();

    @AfterEach
    void disconnect() {
        host.close();
    }

    @Test
    void waitsForAPortToOpenAndToClose() throws IOException {
        int port;
        try (ServerSocket server = listen()) {
            port = server.getLocalPort();
            assertThat(host.run("wait_for", "port: " + port)).containsEntry("changed", "False");
            String closed = "{port: %d, state: stopped, timeout: 0, msg: still open}".formatted(port);
            assertThatThrownBy(() -> host.run("wait_for", closed)).hasMessage("still open");
        }
        assertThat(host.run("wait_for", "{port: %d, state: stopped}".formatted(port)))
                .containsEntry("state", "stopped");
        assertThatThrownBy(() -> host.run("wait_for", "{port: %d, timeout: 0}".formatted(port)))
                .hasMessage("Timeout when waiting for 127.0.0.1:" + port);
    }

    @Test
    void readsAGreetingThatHasNoEnd() throws IOException {
        try (ServerSocket server = listen()) {
            String task = "{port: %d, search_regex: 'v(\\d+)', timeout: 20}".formatted(server.getLocalPort());
            CompletableFuture<Map<String, String>> result =
                    CompletableFuture.supplyAsync(() -> host.run("wait_for", task));
            try (Socket client = server.accept()) {
                client.getOutputStream().write("hello\nready v42".getBytes(UTF_8));
                assertThat(result.join()).containsEntry("match_groups", "['42']");
            }
        }
    }

    @Test
    void waitsForTextInAFile(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("a log");
        String task = "{path: %s, search_regex: '^(?<!x)up\\n(?P<pid>\\d+)$', timeout: %d}";
        assertThatThrownBy(() -> host.run("wait_for", task.formatted(log, 0))).hasMessageContaining("search string");
        CompletableFuture<Map<String, String>> result =
                CompletableFuture.supplyAsync(() -> host.run("wait_for", task.formatted(log, 20)));
        Files.writeString(log, "setup\n1\nup\n23\n");
        assertThat(result.join())
                .containsEntry("match_groups", "['23']")
                .containsEntry("match_groupdict", "{'pid': '23'}");
    }

    @Test
    void drainingNeedsAPortAndKnownStates() {
        assertThatThrownBy(() -> host.run("wait_for", "state: drained")).hasMessageContaining("needs a 'port'");
        assertThatThrownBy(() -> host.run("wait_for", "{port: 1, exclude_hosts: a}"))
                .hasMessageContaining("needs 'state: drained'");
        assertThatThrownBy(() -> host.run("wait_for", "{port: 1, state: drained, active_connection_states: OPEN}"))
                .hasMessageContaining("some of ESTABLISHED");
    }

    @Test
    void aDryRunDoesNotWait(@TempDir Path folder) {
        assertThat(host.predict("wait_for", "path: %s/never".formatted(folder)))
                .containsAllEntriesOf(Map.of("changed", "False", "elapsed", Value.Unknown.PLACEHOLDER));
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    }
}
