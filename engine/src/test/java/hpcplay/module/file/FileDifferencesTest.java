package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hpcplay.host.Difference;
import hpcplay.host.HostFailure;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.host.WriteFile;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.lab.Tools;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FileDifferencesTest extends FileModuleFixture {
    @Test
    void textIsShownAsLinesAndAttributesAsNotes() {
        write("f", "old\n");
        assertThat(differences("copy", "content: new, dest: ROOT/f, mode: '0640'"))
                .containsExactly(note("mode 0644 -> 0640"), new Difference.Lines(subject(), "old\n", "new"));
        assertThat(differences("file", "path: ROOT/f, state: absent")).containsExactly(note("file removed"));
        assertThat(differences("file", "path: ROOT/f, state: link, src: x, force: true"))
                .containsExactly(note("file -> link to x"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo old >f; chmod 600 f           | content: new, mode: '0644'      | secret content changes
            echo old >f                        | content: new, mode: '0600'      | secret content changes
            echo s >key; chmod 600 key         | src: ROOT/key, remote_src: true | secret content changes
            head -c 2 /dev/zero >f             | content: new                    | binary content changes (2 -> 3 bytes)
            truncate -s 2000000 f              | content: new                    | large content changes (2000000 -> 3 bytes)
            """)
    void someContentIsNotShown(String setUp, String arguments, String phrase) {
        shell(setUp);
        assertThat(differences("copy", "dest: ROOT/f, " + arguments))
                .contains(note(phrase))
                .noneMatch(Difference.Lines.class::isInstance);
    }

    @Test
    void secretAndUnknownValuesKeepTheirMarks() {
        Machine machine = new Prediction().over(live());
        assertThat(writing(new Value.Secret(Value.of("key")), machine).differences(machine))
                .contains(note("secret content changes"));
        WriteFile unknown = writing(new Value.Unknown("id=(known after apply)"), machine);
        assertThat(unknown.differences(machine))
                .contains(new Difference.Lines(subject(), "", "id=(known after apply)"));
        assertThatThrownBy(() -> live().apply(unknown)).hasMessageContaining("left its content unknown");
        machine.apply(unknown);
        assertThat(run(machine, "slurp", "src: ROOT/f").result().get("content")).contains(Value.UNKNOWN);
        assertThatThrownBy(() -> run(machine, "lineinfile", "path: ROOT/f, line: x"))
                .isInstanceOfSatisfying(
                        HostFailure.class,
                        failure -> assertThat(failure.missingPrerequisite()).isTrue());
    }

    @Test
    void everyScriptPassesShellcheck() {
        assumeTrue(Tools.has("shellcheck"));
        shell("echo x >f; chmod 600 f");
        List<Shell> scripts = new ArrayList<>();
        for (PathQuery.Detail detail : PathQuery.Detail.values()) {
            scripts.add(new PathQuery(HostPath.of("/a b"), detail).script());
        }
        for (List<String> task : List.of(
                List.of("copy", "content: y, dest: ROOT/f, validate: test -s %s"),
                List.of("copy", "content: y, dest: ROOT/f, owner: 12345, mode: '0644', validate: test -s %s"),
                List.of("copy", "src: ROOT/f, dest: ROOT/a b/, remote_src: true, group: 12345"),
                List.of("file", "path: ROOT/f, state: touch, mode: '0644'"),
                List.of("file", "path: ROOT/l, state: link, src: f"),
                List.of("file", "path: ROOT/f, state: absent"))) {
            run(new Prediction().over(live()), task.get(0), task.get(1))
                    .changes()
                    .forEach(change -> scripts.add(change.script()));
        }
        for (Shell script : scripts) {
            assertThat(shell("printf '%s\\n' {} | shellcheck --shell=sh - 2>&1 || echo failed", script.text()))
                    .isEmpty();
        }
    }

    private WriteFile writing(Value value, Machine machine) {
        return WriteFile.of(machine.observe(PathQuery.checksum(HostPath.of(subject()))), Placement.contentOf(value));
    }

    private List<Difference> differences(String module, String arguments) {
        return run(new Prediction().over(live()), module, arguments).changes().stream()
                .flatMap(change -> change.differences(live()).stream())
                .toList();
    }

    private Difference note(String phrase) {
        return new Difference.Note(subject(), phrase);
    }

    private String subject() {
        return root() + "/f";
    }
}
