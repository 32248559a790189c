package hpcplay.host.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import hpcplay.host.HostFailure;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
    @TempDir
    Path folder;

    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/key", exchange -> {
            byte[] body = exchange.getRequestURI().getQuery().getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/usr/bin/curl", "/usr/bin/wget", "/usr/lib/apt/apt-helper"})
    void fetchesWithWhatTheHostHas(String program) throws Exception {
        assumeTrue(Files.isExecutable(Path.of(program)));
        offer(program);
        assertThat(download("http://127.0.0.1:PORT/key?a=$1&b='2'")).isEmpty();
        assertThat(folder.resolve("file")).hasContent("a=$1&b='2'");
        assertThat(download("http://127.0.0.1:PORT/none")).contains("404").endsWith("failed\n");
    }

    @Test
    void keepsAPasswordFromAptsHelper() throws Exception {
        offer("/usr/lib/apt/apt-helper");
        assertThat(download("http://alice:secret@127.0.0.1:PORT/key?a")).contains(Download.NO_TOOL);
    }

    @Test
    void refusesALineBreak() {
        assertThatThrownBy(() -> new Download("http://127.0.0.1/\noutput = x", true))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining("line break");
    }

    private void offer(String program) throws IOException {
        for (String tool :
                List.of("/bin/sed", "/bin/grep", "/usr/bin/tail", "/bin/mktemp", "/bin/rm", "/bin/cat", program)) {
            Path wrapper = folder.resolve(Path.of(tool).getFileName());
            Files.writeString(wrapper, "#!/bin/sh\nexec " + tool + " \"$@\"\n");
            Files.setPosixFilePermissions(wrapper, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** Returns what it says. */
    private String download(String url) throws Exception {
        Download download =
                new Download(url.replace("PORT", "" + server.getAddress().getPort()), true);
        Shell script = Shell.script(
                "PATH={}; export no_proxy=127.0.0.1\n{} || echo failed", folder, download.into(folder.resolve("file")));
        Process shell = new ProcessBuilder("/bin/sh", "-c", script.text())
                .redirectErrorStream(true)
                .start();
        return new String(shell.getInputStream().readAllBytes(), UTF_8);
    }
}
