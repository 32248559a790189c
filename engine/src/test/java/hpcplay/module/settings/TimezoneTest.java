package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hpcplay.module.CannedHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** systemd is canned here, and the zones are this machine's. */
class TimezoneTest {
    private final CannedHost host = new CannedHost()
            .says(new TimezoneModule.Timedatectl(), "  Time zone: Asia/Tokyo (JST, +0900)\n  RTC in local TZ: no\n");

    @Test
    void setsTheZoneAndTheClockOnce() {
        assumeTrue(Files.exists(Path.of("/usr/share/zoneinfo/UTC")));
        assertThat(host.notes("timezone", "{name: UTC, rtc: local}"))
                .containsExactly("time zone: Asia/Tokyo -> UTC", "hardware clock: UTC -> local");
        assertThat(host.run("timezone", "{name: UTC, rtc: local}").changes()).isEmpty();
    }

    @Test
    void withoutSystemdItCallsHwclock() {
        CannedHost bare = new CannedHost();
        List<String> notes = new ArrayList<>(bare.notes("timezone", "{hwclock: local}"));
        notes.addAll(bare.notes("timezone", "{hwclock: UTC}"));
        assertThat(notes).singleElement().asString().startsWith("hardware clock: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: Mars/Olympus     | is not available
            name: ../../etc/passwd | a zone such as Europe/Berlin
            name: null             | needs 'name' or 'hwclock'
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("timezone", "{" + arguments + "}")).hasMessageContaining(message);
    }
}
