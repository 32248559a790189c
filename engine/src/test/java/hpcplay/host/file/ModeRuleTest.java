package hpcplay.host.file;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ModeRuleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            750           | 0644 | false | 0750
            01777         | 0644 | true  | 1777
            u=rw,g=r,o=   | 0777 | false | 0640
            a+X           | 0644 | false | 0644
            a+X           | 0744 | false | 0755
            go+rX         | 0600 | true  | 0655
            +w            | 0444 | false | 0644
            g=u           | 0704 | false | 0774
            u-w+x,g+s,o+t | 0644 | false | 3544
            g=rx          | 2775 | true  | 0755
            """)
    void appliesUnderUmask022(String rule, String before, boolean directory, String after) {
        Mode present = new Mode(Integer.parseInt(before, 8));
        assertThat(ModeRule.parse(rule).orElseThrow().applyTo(present, directory, 0022))
                .hasToString(after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rwx", "0999", "17777", "u+z", "u+r,", "u+r g+r"})
    void refusesOtherText(String text) {
        assertThat(ModeRule.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            ints = {400, 440, 444, 550, 555, 600, 640, 644, 660, 664, 666, 700, 750, 755, 770, 775, 777, 1777, 2775})
    void refusesAModeWrittenInDecimal(int number) {
        assertThat(ModeRule.ofNumber(number)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            ints = {0, 0400, 0440, 0444, 0555, 0600, 0640, 0644, 0660, 0700, 0711, 0755, 0777, 01777, 02775, 04755})
    void takesTheNumbersThatYamlMakesOfOctalModes(int number) {
        assertThat(ModeRule.ofNumber(number).orElseThrow().applyTo(new Mode(0), false, 0))
                .isEqualTo(new Mode(number));
    }
}
