package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.module.ModuleDriver;
import hpcplay.value.PythonText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebconfTest {
    private final CannedHost host = new CannedHost()
            .says(
                    new DebconfAnswers("db"),
                    "db/list|b, a|multiselect|true|db/root|old-word|password|true|db/on|true|boolean|false|"
                            .replace('|', '\0'));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            question: db/port, vtype: string, value: 5432     | debconf db/port: (none) -> 5432
            question: db/on, vtype: boolean, value: no        | debconf db/on: true -> false
            question: db/on, vtype: seen, value: true         | debconf db/on: seen false -> true
            question: db/list, vtype: multiselect, value: [c] | debconf db/list: b, a -> c
            question: db/root, vtype: password, value: sesame | debconf db/root: set to (secret)
            """)
    void changesOnce(String arguments, String note) {
        assertThat(host.notes("debconf", "{name: db, " + arguments + "}")).containsExactly(note);
        assertThat(host.notes("debconf", "{name: db, " + arguments + "}")).isEmpty();
    }

    @Test
    void theOrderOfChoicesIsNoChange() {
        assertThat(host.notes("debconf", "{name: db, question: db/list, vtype: multiselect, value: [a, b]}"))
                .isEmpty();
    }

    @Test
    void noPasswordIsInTheScriptOrTheResult() {
        ModuleDriver.Run run = host.run("debconf", "{name: db, question: db/root, vtype: password, value: sesame}");
        Command command = (Command) run.changes().get(0);
        assertThat(command.replay().inverse()).isEmpty();
        assertThat(command.script().text() + PythonText.repr(run.result().value()))
                .doesNotContain("sesame", "old-word");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: db, question: q, value: a                          | needs 'vtype'
            name: db, question: q r, vtype: string, value: a         | one word
            name: db, question: q, vtype: string, value: "a\\nb c d" | one line
            name: db, question: q, vtype: string, value: [a]         | multiselect
            name: db, question: q, vtype: seen, value: true          | answer it first
            name: elsewhere                                          | cannot read debconf's
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("debconf", "{" + arguments + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
