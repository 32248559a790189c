package hpcplay.module.hpc.mirrors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirrorPlanTest {
    @ParameterizedTest
    @CsvSource({
        "http://mirror.site/debian/, http://mirror.site/debian",
        "https://mirror.site:8443/el/$releasever/$basearch, https://mirror.site:8443/el/$releasever/$basearch",
        "http://10.0.0.1/, http://10.0.0.1",
        "file:/srv/repo, file:///srv/repo",
        "file:///srv/repo, file:///srv/repo"
    })
    void aUrlIsWrittenOneWay(String given, String written) {
        assertThat(Address.read("mirror_packages", given, List.of("http", "https", "file"), "")
                        .url())
                .isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mirror_packages: mirror.site/debian                     | must be like http://mirror.site/debian
            mirror_packages: deb http://mirror.site/debian trixie   | must be like http://mirror.site/debian
            mirror_packages: "http://a/b\\ngpgcheck=0"               | must be like http://mirror.site/debian
            mirror_packages: [{url: 'http://a', suit: x}]           | has no key 'suit'
            mirror_packages: [{url: 'http://a', suite: 'a b'}]      | 'suite' must be
            mirror_packages: [{url: 'http://a', components: '#'}]   | 'components' must be
            mirror_packages: [{url: 'http://a', key: site.asc}]     | the absolute path of a file
            mirror_packages: [{url: 'http://a', trusted: perhaps}]  | true or false
            mirror_registry: 'registry"'                            | must be like registry.site:5000
            mirror_proxy: proxy:3128                                | must be like http://proxy.site:3128
            mirror_proxy: http://proxy/$HOME                        | cannot hold a '$'
            mirror_proxy: http://me:sesame@proxy:3128               | cannot hold a name and password
            mirror_no_proxy: ['a"; b']                              | takes names and addresses
            """)
    void whatWouldNotStayTextIsRefused(String arguments, String message) {
        assertThatThrownBy(() -> new CannedHost().run("mirror_plan", "{" + arguments + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("sesame");
    }
}
