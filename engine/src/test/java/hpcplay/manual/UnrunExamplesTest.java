package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that are only checked, since they run tests themselves or need Determined. docs/testing.md lists them. */
class UnrunExamplesTest {
    @TempDir
    Path folder;

    @Test
    void theLabByHand(@Example(page = "testing.md", has = "lab/vm up") String commands) {
        assertParsesAndItsFilesExist(commands);
        assertThat(found("lab/vm (\\w+)", commands))
                .allSatisfy(action ->
                        assertThat(source("lab/common.sh")).containsPattern("(?m)^ +" + action + "( \\| \\w+)*\\) "));
    }

    @Test
    void theSoak(@Example(page = "faults.md", has = "lab/soak") String commands) {
        assertParsesAndItsFilesExist(commands);
        assertThat(found("lab/soak (\\w+)", commands))
                .allSatisfy(workload -> assertThat(source("lab/soak")).contains(" " + workload + ")\n"));
    }

    @Test
    void generatedInput(@Example(page = "limits.md", has = "mvn test") String command) {
        assertParses(command);
        String test = source("engine/src/test/java/hpcplay/cli/"
                + found("-Dtest=(\\w+)", command).get(0) + ".java");
        assertThat(found("-D(generate\\.\\w+)", command))
                .allSatisfy(property -> assertThat(test).contains('"' + property + '"'));
    }

    @Test
    void determinedsOwnCommands(
            @Example(page = "determined.md", has = "det user") String commands,
            @Example(page = "users.md", has = "cluster_users") String users) {
        assertParses(commands);
        assertThat(users)
                .contains("name: " + found("--agent-user (\\w+)", commands).get(0))
                .contains("uid: " + found("--agent-uid (\\d+)", commands).get(0));
    }

    private void assertParsesAndItsFilesExist(String commands) {
        assertParses(commands);
        assertThat(found("\\b((?:lab|playbooks|inventory)/[\\w./-]+)", commands))
                .allSatisfy(path -> assertThat(Cluster.ROOT.resolve(path)).exists());
    }

    private void assertParses(String commands) {
        new Project(folder).program("sh", "-nc", commands).exited(0);
    }

    private static List<String> found(String regex, String text) {
        List<String> found = Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(found).as("%s in:%n%s", regex, text).isNotEmpty();
        return found;
    }

    private static String source(String path) {
        return SourceFiles.read(Cluster.ROOT.resolve(path));
    }
}
