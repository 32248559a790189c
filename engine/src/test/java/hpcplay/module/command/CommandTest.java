package hpcplay.module.command;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.source.ShellWords;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    private final LocalHost host = new LocalHost();

    @TempDir
    Path folder;

    @AfterEach
    void disconnect() {
        host.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            a  b              → [a, b]
            "a  b"c 'd"e'     → [a  bc, d"e]
            a\\ b "\\"\\n" '\\' → [a b, "\\n, \\]
            '' x #y |         → [, x, #y, |]
            """)
    void splitsWords(String line, String words) {
        assertThat(ShellWords.split(line).orElseThrow()).hasToString(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo 'a", "echo a\\"})
    void refusesUnfinishedWords(String line) {
        assertThat(ShellWords.split(line)).isEmpty();
    }

    @Test
    void commandExpandsOnlyTheHomeAndVariablesThatAreSet() {
        String home = System.getenv("HOME");
        String words = "[printf, '%s|', '*', '$(id);`id`', '~/x', 'a~', '${HOME}y', '$PPID', '$NO_SUCH', '']";
        assertThat(host.run("command", "argv: " + words))
                .containsEntry("stdout", "*|$(id);`id`|" + home + "/x|a~|" + home + "y|$PPID|$NO_SUCH||");
        assertThat(host.run("command", "{cmd: echo $HOME, expand_argument_vars: false}"))
                .containsEntry("stdout", "$HOME");
    }

    @Test
    void reportsOutputAndFailure() {
        assertThat(host.run("shell", "cmd: printf 'a\\nb\\n\\n'; echo oops >&2; exit 127"))
                .containsAllEntriesOf(Map.of(
                        "stdout",
                        "a\nb",
                        "stdout_lines",
                        "['a', 'b']",
                        "stderr",
                        "oops",
                        "rc",
                        "127",
                        "failed",
                        "True",
                        "changed",
                        "True"));
    }

    @Test
    void aMissingProgramOrDirectoryChangesNothing() {
        assertThat(host.run("command", "cmd: no-such-program-anywhere"))
                .containsAllEntriesOf(Map.of("rc", "2", "failed", "True", "changed", "False"));
        assertThat(host.run("shell", "{cmd: 'true', chdir: %s/none}".formatted(folder)))
                .containsAllEntriesOf(
                        Map.of("msg", "cannot enter the directory " + folder + "/none", "changed", "False"));
    }

    @Test
    void binaryInputArrivesWhole() {
        assertThat(host.run("command", "{cmd: od -An -tx1, stdin: \"a\\0\\udcff\", stdin_add_newline: false}"))
                .containsEntry("stdout", " 61 00 ff");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "a *", "[a] ?"})
    void createsAndRemovesGuardTheCommand(String pattern) {
        String make = "{cmd: \"touch 'a b'\", chdir: %s, creates: '%s'}".formatted(folder, pattern);
        String delete = "{cmd: \"rm 'a b'\", chdir: %s, removes: '%s/%s'}".formatted(folder, folder, pattern);
        assertThat(host.predict("command", make))
                .containsEntry("changed", "True")
                .doesNotContainKey("skipped");
        assertThat(folder).isEmptyDirectory();
        assertThat(Stream.of(make, make, delete, delete)
                        .map(task -> host.run("command", task).get("changed")))
                .containsExactly("True", "False", "True", "False");
    }

    @Test
    void aDryRunSkipsAnUnguardedCommand() {
        assertThat(host.predict("shell", "{cmd: ': >made', chdir: %s}".formatted(folder)))
                .containsAllEntriesOf(Map.of(
                        "skipped", "True", "rc", Value.Unknown.PLACEHOLDER, "stdout", Value.Unknown.PLACEHOLDER));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void saysWhenOutputIsCut() {
        Result result = ModuleDriver.run("command", "cmd: head -c 70000000 /dev/zero", host.machine(), folder)
                .result();
        assertThat(result.get("output_cut")).contains(Value.TRUE);
        assertThat(result.directives()).singleElement().isInstanceOf(Directive.Warn.class);
    }
}
