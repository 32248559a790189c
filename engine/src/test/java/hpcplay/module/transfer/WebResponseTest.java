package hpcplay.module.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebResponseTest {
    private static final WebAddress ASKED =
            WebAddress.parse("http://u:p@w@site.test/a/b?c").orElseThrow();

    @Test
    void followsTheRedirectsToTheLastResponse() {
        WebResponse response = WebResponse.parse("""
                  HTTP/1.1 302 Found\r
                  Location: ../x y.tar\r
                  Set-Cookie: id=1; Path=/\r
                  \r
                  HTTP/2 200 \r
                  content-length: 3\r
                """, true, ASKED);
        assertThat(response.address()).hasToString("http://site.test/x%20y.tar");
        assertThat(response.headers()).isEqualTo(Map.of("content-length", "3"));
        assertThat(response.cookies()).isEqualTo(Map.of("id", "1"));
        assertThat(response.message()).isEqualTo("OK (3 bytes)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attachment; filename="a; b.txt"         | a; b.txt
            attachment; filename=/etc/passwd; x=y   | passwd
            attachment; filename*=UTF-8''..%2Fa%20b | a b
            attachment; filename=".."               | b
            inline                                  | b
            """)
    void aSuggestedNameStaysInItsDirectory(String disposition, String name) {
        String said = "  HTTP/1.1 200 OK\n  Content-Disposition: " + disposition;
        assertThat(WebResponse.parse(said, true, ASKED).fileName()).isEqualTo(name);
    }

    @Test
    void anAddressHoldsNothingThatAClientWouldReadAsASetting() {
        assertThat(ASKED.withCredentials()).isEqualTo("http://u:p%40w@site.test/a/b?c");
        assertThat(WebAddress.parse("HTTP://[::1]:80/\"\\é[1]%").orElseThrow())
                .hasToString("http://[::1]:80/%22%5C%C3%A9%5B1%5D%25");
        assertThat(WebAddress.parse("http://site.test/\noutput = x")).isEmpty();
    }
}
