package hpcplay.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

final class PythonRegexTest {
    @Test
    void onlyALineFeedEndsALine() {
        assertThat(PythonRegex.compile("^.", Pattern.MULTILINE).replaceAll("a\rb\nc", "-", 0))
                .isEqualTo("-\rb\n-");
        assertThat(PythonRegex.compile("a\\Z", 0).matcher("a\n").find()).isFalse();
    }

    @Test
    void namedGroupsAreCountedAmongTheOthers() {
        PythonRegex regex = PythonRegex.compile("(?:x)[(](a)\\((?P<the_name>b)(c)?", 0);
        assertThat(regex.replaceAll("x(a(b", "\\g<the_name>\\g<1>0\\3$1\\.\\\\", 0))
                .isEqualTo("ba0$1\\.\\");
    }

    @Test
    void mistakesAreExplained() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PythonRegex.compile("[a", 0))
                .withMessageStartingWith("'[a' is not a valid regular expression");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PythonRegex.compile("a", 0).replaceAll("a", "\\d", 0))
                .withMessageContaining("bad escape");
    }
}
