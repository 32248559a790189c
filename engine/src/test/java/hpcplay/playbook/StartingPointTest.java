package hpcplay.playbook;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartingPointTest {
    private static final String PLAYBOOK = """
            - hosts: n1
              gather_facts: false
              tasks: [{name: early, debug: {msg: said a}, tags: always}]
            - hosts: n1
              gather_facts: false
              pre_tasks: [{name: first, debug: {msg: said b}}]
              roles: [web]
              tasks:
                - block: [{name: "fail [x]", fail: {msg: said e}}]
                  rescue: [{name: mend, debug: {msg: said f}}]
                  always: [{name: tidy, debug: {msg: said g}}]
                - {name: hidden, debug: {msg: said h}, tags: never}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"early,abcdefg", "first,bcdefg", "two,defg", "web : two,defg", "t[a-x]?,defg", "fail [x],efg", "ti*,g"})
    void passesOverWhatComesBefore(String name, String said) {
        String out = start(name).exited(0).out();
        assertThat(Pattern.compile("said (\\w)")
                        .matcher(out)
                        .results()
                        .map(word -> word.group(1))
                        .collect(joining()))
                .isEqualTo(said);
    }

    @ParameterizedTest
    @CsvSource({"frist,did you mean 'first'?", "mend,no task that would run", "hidden,--list-tasks", "[z-a],no task"})
    void refusesANameThatNoTaskHas(String name, String message) {
        assertThat(start(name).exited(4).err()).contains(message);
    }

    @Test
    void laterBatchesGetTheWholePlay() {
        Project.Ran ran = new Project(folder)
                .play(
                        "- {hosts: all, serial: 2, gather_facts: no, tasks: [debug: , {name: b, debug: }]}",
                        "--start-at-task=b");
        assertThat(List.of(ran.recap("n2"), ran.recap("n3"))).containsExactly("ok=1", "ok=2");
    }

    private Project.Ran start(String name) {
        return new Project(folder)
                .write("roles/web/tasks/main.yml", "- debug: {msg: said c}\n- {name: two, debug: {msg: said d}}\n")
                .play(PLAYBOOK, "--start-at-task", name);
    }
}
