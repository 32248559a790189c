package hpcplay.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples' form. ModuleExamplesIT and RoleExamplesIT run them. */
class ExamplesTest {
    @Test
    void everyModuleHasOneAndNoneIsLeftOver() {
        assertThat(Example.filesIn(Example.OF_MODULES))
                .containsExactlyInAnyOrderElementsOf(
                        Example.ofModules().stream().map(Example::file).toList());
    }

    @Test
    void aModulesExampleIsAFewNamedTasksThatUseIt() {
        assertThat(Example.ofModules()).allSatisfy(example -> {
            List<Set<String>> tasks = ((Value.Seq) Example.data(example.file()))
                    .items().stream().map(ExamplesTest::keys).toList();
            assertThat(tasks)
                    .hasSizeBetween(1, 3)
                    .allMatch(task -> task.contains("name"))
                    .anyMatch(task -> task.contains(example.name()));
        });
    }

    @Test
    void theModulesExamplesPassTheSyntaxCheck(@TempDir Path folder) {
        String playbook = Example.ofModules().stream()
                .map(example -> "- hosts: all\n  tasks:\n" + example.text().indent(4))
                .collect(joining());
        assertThat(Example.project(folder)
                        .play(playbook, "--syntax-check")
                        .exited(0)
                        .all())
                .doesNotContainIgnoringCase("warning");
    }

    @Test
    void everyRoleHasASummaryAndACommandIfItHasDefaults() {
        assertThat(Example.ofRoles()).isNotEmpty().allSatisfy(role -> {
            List<String> lines = role.text().lines().toList();
            assertThat(lines.get(0)).matches("# [A-Z].*\\.");
            if (Files.exists(role.defaults())) {
                assertThat(lines.get(1)).matches(Example.COMMAND + "[a-z-]+\\.yml -i hosts( .+)?");
            } else {
                assertThat(lines).hasSize(1);
            }
        });
    }

    @Test
    void aRolesExampleSetsSomeOfItsOwnVariablesAndNoUnknownOne() {
        List<String> known = Example.ofRolesWithDefaults().stream()
                .flatMap(role -> keys(Example.data(role.defaults())).stream())
                .toList();
        assertThat(Example.ofRolesWithDefaults()).allSatisfy(role -> {
            List<String> set = new ArrayList<>(keys(Example.data(role.file())));
            role.command(Path.of(".")).stream()
                    .filter(word -> word.contains("="))
                    .forEach(word -> set.add(word.substring(0, word.indexOf('='))));
            assertThat(set).isSubsetOf(known).containsAnyElementsOf(keys(Example.data(role.defaults())));
        });
    }

    @Test
    void theRolesCommandsPassTheSyntaxCheckWithTheirSettings(@TempDir Path folder) {
        Project project = Example.cluster(folder).write("hosts", "[head]\nhead\n[workers]\nnode01\n");
        List<Example> roles = Example.ofRolesWithDefaults();
        roles.forEach(role -> project.write("group_vars/all/" + role.name() + ".yml", role.text()));
        assertThat(roles.stream().map(role -> role.command(folder)).distinct())
                .allSatisfy(command -> Project.hpcplay(Stream.concat(command.stream(), Stream.of("--syntax-check"))
                                .toArray(String[]::new))
                        .exited(0));
    }

    @Test
    void theLabHasACaseForEach() {
        assertThat(Case.read("modules.yml"))
                .map(Case::name)
                .containsExactlyInAnyOrderElementsOf(names(Example.ofModules()));
        assertThat(Case.read("roles.yml"))
                .map(Case::name)
                .containsExactlyInAnyOrderElementsOf(names(Example.ofRolesWithDefaults()));
    }

    private static List<String> names(List<Example> examples) {
        return examples.stream().map(Example::name).toList();
    }

    private static Set<String> keys(Value value) {
        return value instanceof Value.Dict mapping ? mapping.fields().keySet() : Set.of();
    }
}
