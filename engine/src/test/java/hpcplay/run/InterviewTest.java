package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.history.StoredMemory;
import hpcplay.inventory.InventorySources;
import hpcplay.module.Modules;
import hpcplay.playbook.InstalledCollections;
import hpcplay.playbook.Loader;
import hpcplay.playbook.RoleFolders;
import hpcplay.playbook.TagFilter;
import hpcplay.source.Documents;
import hpcplay.transport.Prompt;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterviewTest {
    @TempDir
    Path folder;

    private final List<String> asked = new ArrayList<>();

    @Test
    void asksUntilTwoAnswersAgreeAndKeepsThemSecret() {
        Value answer = answer("{name: a, prompt: Word, confirm: true}", "one", "two", "three", "three");
        assertThat(answer).isEqualTo(Values.secret(Value.of("three")));
        assertThat(asked)
                .containsExactly(
                        "unseen Word:",
                        "unseen confirm Word:",
                        "unseen The two answers differ. Word:",
                        "unseen confirm Word:");
    }

    @Test
    void anEmptyAnswerTakesTheDefaultAndNoAnswerIsEvaluated() {
        assertThat(answer("{name: a, private: false, default: '{{ 2 + 3 }}'}", ""))
                .isEqualTo(Value.of("5"));
        assertThat(answer("{name: a, private: false}", "{{ 1 }}")).isEqualTo(Value.of("{{ 1 }}"));
        assertThat(asked).containsExactly("a [5]:", "a:");
    }

    @Test
    void withoutATerminalItNeedsADefaultOrAnExtraVariable() {
        Project project = new Project(folder);
        String play = "- {hosts: n1, gather_facts: false, vars_prompt: [%s], tasks: [debug: {msg: 'is {{ a }}'}]}";
        assertThat(project.play(play.formatted("name: a")).exited(4).err()).contains("site.yml:1:", "pass it with -e");
        assertThat(project.play(play.formatted("name: a"), "-e", "a=b")
                        .exited(0)
                        .out())
                .contains("is b");
        assertThat(project.play(play.formatted("{name: a, default: c}"))
                        .exited(0)
                        .all())
                .contains("is c", "no terminal");
        project.play(play.formatted("name: a"), "--list-hosts").exited(0);
        assertThat(project.play(play.formatted("{name: a, privat: no}"))
                        .exited(4)
                        .err())
                .contains("did you mean 'private'?");
    }

    @Test
    void hashesAnAnswerAsAnsibleDoes() {
        String hash =
                "$6$rounds=656000$pepper$zjkAnBlovTo13SykwLyzzD4vOK2q4B4g7ZrunnazGRq4pv5p8VM9rYBd0kNU8g0eFEktA6XMdTx5AD79OkQNF/";
        assertThat(answer("{name: a, encrypt: sha512_crypt, salt: pepper}", "word"))
                .isEqualTo(Values.secret(Value.of(hash)));
    }

    @Test
    void aPrivateAnswerOnTheCommandLineIsNotRecorded() {
        Project project = new Project(folder);
        project.play(
                        "- {hosts: n1, gather_facts: false, vars_prompt: [name: pin], tasks: [command: 'true']}",
                        "-e",
                        "pin=hunter2")
                .exited(0);
        project.program("grep", "-r", "hunter2", ".hpcplay").exited(1);
    }

    private Value answer(String question, String... typed) {
        Project project = new Project(folder).write("site.yml", """
                - hosts: localhost
                  gather_facts: false
                  vars: {a: weaker}
                  vars_prompt: [%s]
                  tasks: [debug: {msg: '{{ a }}'}]
                """.formatted(question));
        Deque<String> answers = new ArrayDeque<>(List.of(typed));
        Prompt terminal = new Prompt() {
            @Override
            public Optional<String> ask(String words) {
                asked.add(words);
                return Optional.of(answers.remove());
            }

            @Override
            public Optional<String> askSecret(String words) {
                return ask("unseen " + words);
            }
        };
        Documents documents = new Documents((origin, problem) -> {});
        Modules modules = new Modules();
        Loader loader = new Loader(
                documents,
                modules,
                new RoleFolders(List.of(), folder.resolve("bundled/roles"), List.of()),
                new InstalledCollections(List.of()),
                Map.of(),
                Map.of());
        RunOptions options = new RunOptions(
                false, false, false, 1, 0, new TagFilter(List.of(), List.of()), Optional.empty(), Map.of(), Map.of());
        List<Value> shown = new ArrayList<>();
        try (Runner runner = new Runner(
                options,
                loader,
                modules,
                InventorySources.load(List.of(), documents),
                new StoredMemory(folder, true, problem -> {}),
                terminal,
                event -> {
                    if (event instanceof Event.TaskEnded ended)
                        ended.report().summary().result().get("msg").ifPresent(shown::add);
                })) {
            runner.run(loader.playbook(project.path("site.yml")), Journal.NONE);
        }
        return shown.get(0);
    }
}
