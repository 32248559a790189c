package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For random file tasks, the dry run, the real run, the stored script and the rollback all agree. */
class RandomRunsTest {
    private static final List<String> PATHS =
            List.of("a", "b c", "d", "d/e", "d/it's", "d/e/f", "-g", "old", "dir/inner", "dir");
    private static final List<String> CONTENTS = List.of(
            "one\\n", "two\\nEND_OF_FILE\\n", "no end", "gr\u00f6\u00dfe $(x) `y` \\\\\\n", "\\u0001\\r\\n", "");

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agree(int seed) {
        Project project = new Project(folder);
        String tasks = tasks(new Random(seed));
        reset(project);
        String before = project.tree("host");

        Project.Ran dry = project.tasks(tasks, "--dry-run", "--save-scripts", folder + "/predicted")
                .exited(0);
        assertThat(project.tree("host")).isEqualTo(before);
        Project.Ran real =
                project.tasks(tasks, "--save-scripts", folder + "/recorded").exited(0);
        assertThat(verdicts(dry)).as(tasks).isEqualTo(verdicts(real));
        String after = project.tree("host");

        Project.Ran rollback = project.records("rollback", "last", "--yes").exited(0);
        assertThat(project.tree("host")).as(tasks + rollback.all()).isEqualTo(before);

        for (String script : List.of("predicted/n1.sh", "recorded/n1.sh")) {
            reset(project);
            Tools.assertShellcheckPasses(project, script);
            project.program("sh", script).exited(0);
            assertThat(project.tree("host")).as(tasks).isEqualTo(after);
            assertThat(project.program("sh", script).exited(0).err()).as(tasks).doesNotContain("changed");
            assertThat(project.tree("host")).isEqualTo(after);
        }
    }

    private static void reset(Project project) {
        project.program("rm", "-rf", "host").exited(0);
        project.write("host/old", "first\nsecond\n").write("host/dir/inner", "inner\n");
    }

    private static List<String> verdicts(Project.Ran ran) {
        return ran.out()
                .lines()
                .filter(line -> line.matches("(TASK|ok|changed|may change|fatal)\\b.*"))
                .map(line -> line.split(":", 2)[0])
                .toList();
    }

    private static String tasks(Random random) {
        StringBuilder tasks = new StringBuilder();
        for (int i = 0; i < 25; i++) {
            String path = "\"{{ out }}/host/" + pick(PATHS, random) + "\"";
            String module = switch (random.nextInt(7)) {
                case 0, 1 -> "copy: {dest: %s, content: \"%s\"}".formatted(path, pick(CONTENTS, random));
                case 2 -> "file: {path: %s, state: directory}".formatted(path);
                case 3 -> "lineinfile: {path: %s, line: line %d, create: true}".formatted(path, random.nextInt(3));
                case 4 -> "file: {path: %s, state: absent}".formatted(path);
                case 5 ->
                    "file: {path: %s, src: nowhere%d, state: link, force: true, follow: false}"
                            .formatted(path, random.nextInt(2));
                default ->
                    "file: {path: %s, mode: 'u+rwX,%s'}"
                            .formatted(path, pick(List.of("g+w", "o-r", "g-w,o+r"), random));
            };
            tasks.append("- {name: task %d, %s, ignore_errors: true}\n".formatted(i, module));
        }
        return tasks.toString();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
