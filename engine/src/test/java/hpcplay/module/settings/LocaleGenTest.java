package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.CannedHost;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocaleGenTest {
    private static final String FILE = "/etc/locale.gen";

    private final CannedHost host =
            new CannedHost().says(new LocaleGenModule.Installed(), "C\nC.utf8\nPOSIX\nen_GB.utf8\n");

    @BeforeEach
    void installLocales() {
        PredictedFile.put(
                host,
                "/usr/share/i18n/SUPPORTED",
                "de_CH.UTF-8 UTF-8\nde_CH ISO-8859-1\nen_GB.UTF-8 UTF-8\nfi_FI@euro ISO-8859-15\n");
        PredictedFile.put(host, FILE, "# de_CH.UTF-8 UTF-8;# de_CH ISO-8859-1;en_GB.UTF-8\tUTF-8".replace(';', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: de_CH.utf8                          | de_CH.UTF-8 UTF-8;# de_CH ISO-8859-1;en_GB.UTF-8 UTF-8
            name: [de_CH, fi_FI@euro]                 | '# de_CH.UTF-8 UTF-8;de_CH ISO-8859-1;en_GB.UTF-8 UTF-8;fi_FI@euro ISO-8859-15;'
            name: [de_CH, en_GB.UTF-8], state: absent | '# de_CH.UTF-8 UTF-8;# de_CH ISO-8859-1;# en_GB.UTF-8 UTF-8;'
            """)
    void editsTheListAndGeneratesOnce(String arguments, String after) {
        assertThat(host.notes("locale_gen", "{" + arguments + "}"))
                .singleElement()
                .asString()
                .startsWith("locales: ");
        assertThat(PredictedFile.text(host, FILE).replace('\n', ';').replace('\t', ' '))
                .isEqualTo(after);
        assertThat(host.run("locale_gen", "{" + arguments + "}").changes()).isEmpty();
    }

    @Test
    void leavesWhatIsBuiltIn() {
        assertThat(host.run("locale_gen", "{name: C.UTF-8}").changes()).isEmpty();
        assertThat(host.run("locale_gen", "{name: C.UTF-8, state: absent}").changes())
                .isEmpty();
    }

    @Test
    void refusesAnUnknownLocale() {
        assertThatThrownBy(() -> host.run("locale_gen", "{name: 'x.$1'}")).hasMessageContaining("is not available");
    }
}
