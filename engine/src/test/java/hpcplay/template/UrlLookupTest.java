package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import hpcplay.value.LosslessText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code url} lookup, against servers that the test starts on loopback. */
final class UrlLookupTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<HttpServer> servers = new ArrayList<>();
    private String site = "";
    private String otherSite = "";

    @BeforeEach
    void startServers() throws IOException {
        site = "http://" + start(HttpServer.create(ANY_PORT, 0));
        otherSite = "http://" + start(HttpServer.create(ANY_PORT, 0));
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void givesInertLinesOrTheWholeText() {
        assertThat(get(site + "/text", "")).isEqualTo(Value.of("é,{{ 1 }}"));
        assertThat(get(site + "/text", "wantlist=true")).isEqualTo(Values.from(List.of("é", "{{ 1 }}")));
        assertThat(get(site + "/to?text", "split_lines=false")).isEqualTo(Value.of("é\r\n{{ 1 }}\n"));
    }

    @Test
    void logsInOnlyToTheServerThatWasNamed() {
        String login = "username='ines', password=hush";
        assertThat(get(site + "/guarded", login)).isEqualTo(Values.secret(Value.of("Basic aW5lczpwdw==")));
        assertThat(get(site.replace("//", "//ines:pw@") + "/to?/guarded", ""))
                .isEqualTo(Value.of("Basic aW5lczpwdw=="));
        assertThat(Values.reveal(get(site + "/to?" + otherSite + "/who", login + ", force_basic_auth=true")))
                .isEqualTo(Value.of("nobody"));
        String token = "headers={'Authorization': 'Bearer t'}";
        assertThat(get(site + "/to?/who", token)).isEqualTo(Value.of("Bearer t"));
        assertThat(get(site + "/to?/who", token + ", unredirected_headers=['authorization']"))
                .isEqualTo(Value.of("nobody"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /absent?token=t     ; timeout=5               ; /absent answered with status 404
            /guarded            ; timeout=5               ; status 401
            /to?/text           ; follow_redirects=false  ; status 302
            /loop               ; timeout=5               ; redirects more than 10 times
            /to?file:///absent  ; timeout=5               ; does not start with http://
            /silent             ; timeout=0.1             ; no answer in time
            /huge               ; timeout=5               ; over 32 MiB
            /a b                ; timeout=5               ; the URL is not valid
            /text               ; use_gssapi=true         ; unknown argument
            """)
    void saysWhatWentWrong(String path, String options, String message) {
        assertThatThrownBy(() -> get(site + path, options))
                .hasMessageContaining(message)
                .hasMessageNotContaining("token");
    }

    @Test
    void checksCertificatesUnlessToldNotTo(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("keys.p12");
        String options = "-genkeypair -alias site -keyalg EC -dname CN=test -storepass unused -ext san=ip:127.0.0.1";
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", keys.toString()));
        command.addAll(List.of(options.split(" ", -1)));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(keys.toFile(), "unused".toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, "unused".toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        String url = "https://" + start(server) + "/who";
        String encoded = Base64.getMimeEncoder()
                .encodeToString(store.getCertificate("site").getEncoded());
        Path authority = Files.writeString(
                folder.resolve("ca.pem"), "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");

        assertThat(get(url, "validate_certs=false")).isEqualTo(Value.of("nobody"));
        assertThat(get(url, "ca_path='" + authority + "'")).isEqualTo(Value.of("nobody"));
        assertThatThrownBy(() -> get(url, "")).hasMessageContaining("certificate is not trusted");
    }

    private static Value get(String url, String options) {
        return templar(Map.of("url", url, "hush", Values.secret(Value.of("pw"))))
                .evaluate("lookup('url', url, use_proxy=false, " + options + ")", ORIGIN);
    }

    private String start(HttpServer server) {
        servers.add(server);
        server.createContext("/", UrlLookupTest::answer);
        server.start();
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange) throws IOException {
        String login = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "nobody");
        exchange.getResponseHeaders()
                .add(
                        "Location",
                        Objects.requireNonNullElse(exchange.getRequestURI().getQuery(), "/loop"));
        exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"test\"");
        switch (exchange.getRequestURI().getPath()) {
            case "/text" -> send(exchange, 200, "é\r\n{{ 1 }}\n");
            case "/who" -> send(exchange, 200, login);
            case "/guarded" -> send(exchange, login.equals("nobody") ? 401 : 200, login);
            case "/to", "/loop" -> send(exchange, 302, "moved");
            case "/huge" -> {
                exchange.sendResponseHeaders(200, 1L << 30);
                exchange.getResponseBody().flush();
            }
            case "/silent" -> exchange.getRequestBody().close();
            default -> send(exchange, 404, "absent");
        }
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = LosslessText.encode(text);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
