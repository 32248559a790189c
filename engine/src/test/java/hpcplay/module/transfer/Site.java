package hpcplay.module.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import hpcplay.cli.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose host is this machine, and a web server on loopback for the files in its folder "www". */
abstract class Site {
    static final String PASSWORD = "s3cret-w0rd";

    /** Each request, as its method, path and body. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    Project project;
    private HttpServer server;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        project = new Project(folder).write("www/one", "one\n").write("www/two", "two\n");
        Files.createDirectories(project.path("host/staging"));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    /** In the tasks, SERVER is the server's address and HOST the folder that they may change. */
    Project.Ran run(String tasks, String... options) {
        return project.tasks(tasks.replace("SERVER", address()).replace("HOST", "{{ out }}/host"), options);
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    void assertNoTraceOfThePassword(Project.Ran ran) {
        assertThat(ran.all()).doesNotContain(PASSWORD);
        assertThat(project.program("grep", "-rl", PASSWORD, ".").out()).isEqualTo("./secrets.yml\n");
    }

    /** A folder for PATH in which this program notes its command lines in the project's file "calls". */
    void watch(String program) {
        project.write(
                "bin/" + program,
                "#!/bin/sh\necho \"$*\" >>" + project.path("calls") + "\nexec /usr/bin/" + program + " \"$@\"\n");
        project.program("chmod", "+x", "bin/" + program).exited(0);
    }

    String secrets() {
        project.write("secrets.yml", "site_password: " + PASSWORD + "\n");
        return "-e@" + project.path("secrets.yml");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add((exchange.getRequestMethod() + " " + path + " " + body).strip());
        String login = "Basic " + Base64.getEncoder().encodeToString(("alice:" + PASSWORD).getBytes(UTF_8));
        Path file = project.path("www" + path.replaceFirst("^/private", ""));
        if (path.startsWith("/private")
                && !login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"test\"");
            exchange.sendResponseHeaders(401, -1);
        } else if (!Files.isRegularFile(file)) {
            exchange.sendResponseHeaders(404, -1);
        } else {
            if (path.endsWith(".json")) exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.getResponseHeaders().add("Known-After-Apply", "a header");
            exchange.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
        }
        exchange.close();
    }
}
