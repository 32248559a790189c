package hpcplay.template.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProxiesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            http://a.example/x,        plain.example:3128
            https://a.example/x,       secure.example:80
            http://mirror.site/x,
            http://site/x,
            http://offsite/x,          plain.example:3128
            http://b.example:8080/x,
            http://b.example/x,        plain.example:3128
            """)
    void followsTheEnvironment(String url, String expected) throws IOException {
        Proxy proxy = Proxies.choose(
                URI.create(url).toURL(),
                Map.of(
                        "http_proxy",
                        "http://plain.example:3128/",
                        "HTTPS_PROXY",
                        "secure.example",
                        "no_proxy",
                        ".site, b.example:8080"));
        assertThat(
                        proxy.address() instanceof InetSocketAddress address
                                ? address.getHostString() + ":" + address.getPort()
                                : null)
                .isEqualTo(expected);
    }

    @Test
    void refusesALoginWithoutShowingIt() {
        assertThatThrownBy(() -> Proxies.choose(
                        URI.create("http://a.example").toURL(), Map.of("http_proxy", "http://me:hush@p.example")))
                .hasMessageContaining("with no login")
                .hasMessageNotContaining("hush");
    }
}
