package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IniFileModuleTest extends FileModuleFixture {
    /** In the texts, / is a line's end and ~ a carriage return. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [a]/x=1/[b]/x=1/       | section: b, option: x, value: 2                          | [a]/x=1/[b]/x = 2/
            [a]/#x=1/x=3/          | section: a, option: x, value: 2                          | [a]/x = 2/
            [a]/xy=1//# c/[b]      | section: a, option: x, value: 2, no_extra_spaces: true   | [a]/xy=1/x=2//# c/[b]/
            [a]~/x=1~/             | section: b, option: x, values: [1, 2]                    | [a]~/x=1~/[b]~/x = 1~/x = 2~/
            [a]/x = 1/             | section: a, option: x, value: 2, allow_no_value: true    | [a]/x = 2/
            [a]/x = 1/z = 1/       | section: a, option: x, value: "1\\n  2"                   | [a]/x = 1/  2/z = 1/
            [a]/x=1/;x=2/          | section: a, option: x, state: absent                     | [a]/;x=2/
            x=1/[a]/z=1/           | state: absent                                            | [a]/z=1/
            \uFEFF[a]/             | section: a, option: x, value: 1                          | \uFEFF[a]/x = 1/
            """)
    void editsOnce(String before, String arguments, String after) {
        write("a.ini", text(before));
        converges("ini_file", "path: ROOT/a.ini, " + arguments);
        assertThat(read("a.ini")).isEqualTo(text(after));
    }

    @Test
    void aFileInALinksPlaceIsAsPrivateAsItsTarget() {
        shell("echo '[a]' >real; chmod 600 real; ln -s real link");
        run("ini_file", "path: ROOT/link, section: a, option: x, value: 1");
        assertThat(tree(".")).containsExactly("link f 600", "real f 600");
    }

    @Test
    void refusesWhatItCouldNotFindAgain() {
        assertThat(fails("ini_file", "path: ROOT/a.ini, option: x")).hasMessageContaining("allow_no_value");
        assertThat(fails("ini_file", "path: ROOT/a.ini, value: 1")).hasMessageContaining("needs 'option'");
        assertThat(fails("ini_file", "path: ROOT/a.ini, section: \"a\\nb\", option: x, value: 1"))
                .hasMessageContaining("one line");
        assertThat(fails("ini_file", "path: ROOT/a.ini, section: a, section_has_values: [{name: x}]"))
                .hasMessageContaining("each with 'option'");
    }

    private static String text(String written) {
        return written.replace('/', '\n').replace('~', '\r');
    }
}
