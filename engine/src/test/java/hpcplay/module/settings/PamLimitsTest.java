package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PamLimitsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                    | nproc, value: 5                        | a - nproc 5;
            b - nproc 1 #b        | nproc, value: 5                        | b - nproc 1 #b;a - nproc 5;
            '#a - nproc 1;'       | nproc, value: 5, comment: c            | '#a - nproc 1;a - nproc 5 #c;'
            a  -  nproc 1 # old~; | nproc, value: 5                        | a - nproc 5 # old;
            a - nproc 9~;         | nproc, value: 10, use_min: true        | a - nproc 9~;
            a - nproc 9;          | nproc, value: unlimited, use_max: true | a - nproc unlimited;
            a - nproc -1;         | nproc, value: infinity, use_max: true  | a - nproc -1;
            a - nice -1;          | nice, value: 5, use_max: true          | a - nice 5;
            ''                    | chroot, value: /srv/jail               | a - chroot /srv/jail;
            """)
    void keepsOneLine(String lines, String arguments, String after) throws IOException {
        String before = lines.replace(';', '\n').replace('~', '\r');
        Path file = Files.writeString(folder.resolve("limits.conf"), before);
        try (LocalHost host = new LocalHost()) {
            assertThat(host.predict("pam_limits", task(arguments)))
                    .containsEntry("changed", lines.equals(after) ? "False" : "True");
            assertThat(Files.readString(file)).isEqualTo(before);
            host.run("pam_limits", task(arguments));
            assertThat(Files.readString(file)
                            .replace('\t', ' ')
                            .replace('\n', ';')
                            .replace('\r', '~'))
                    .isEqualTo(after);
            assertThat(host.run("pam_limits", task(arguments))).containsEntry("changed", "False");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nice, value: 20                               | from -20 to 19
            nproc, value: 1k                              | a number or unlimited
            nproc, value: 1, use_min: true, use_max: true | only one of
            nproc, value: 1, comment: "a\\nb"              | one line of text
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> new CannedHost().run("pam_limits", task(arguments)))
                .hasMessageContaining(message);
    }

    private String task(String rest) {
        return "{dest: %s, domain: a, limit_type: '-', limit_item: %s}".formatted(folder.resolve("limits.conf"), rest);
    }
}
