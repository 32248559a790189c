package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.value.PythonText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests that compare networks. They are not recorded: under Python 3.14, ansible.utils 6.0 fails them all. */
final class NetworkTestsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            'in_network', '10.0.0.0/8'                      ; 10.1.0.1 10.1.0.0/16 10.2.0.1
            'ansible.utils.subnet_of', '10.1.0.0/16'        ; 10.1.0.1 10.1.0.0/16
            'supernet_of', '10.1.0.0/24'                    ; 10.1.0.0/16
            'in_any_network', ['::/0', '10.2.0.0/16']       ; 10.2.0.1 ::1
            'in_one_network', ['10.0.0.0/8', '10.1.0.0/16'] ; 10.2.0.1
            """)
    void selects(String test, String expected) {
        Templar templar =
                templar(Map.of("all", List.of("10.1.0.1", "10.1.0.0/16", "10.1.0.1/16", "10.2.0.1", "::1", "node1")));
        assertThat(PythonText.str(templar.evaluate("all | select(" + test + ") | join(' ')", ORIGIN)))
                .isEqualTo(expected);
    }
}
