package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.SourceFiles;
import hpcplay.value.NodeSet;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewInventoryTest {
    @TempDir
    Path folder;

    @Test
    void theOptionsBecomeAnInventoryThatNeedsNoEditing() {
        Path key = new Project(folder).write("my keys/it's #1", "").path("my keys/it's #1");
        init(
                        "--head",
                        "ctl2,ctl1",
                        "--workers",
                        "node[01-03,07] gpu[a:b]=10.0.0.[9-10]",
                        "--workers",
                        "rack[1-2]-n[8-10]",
                        "--login",
                        "login",
                        "--storage",
                        "ctl1",
                        "--accounting",
                        "ctl1",
                        "--monitoring",
                        "ctl1",
                        "--determined",
                        "login",
                        "-u",
                        "1234",
                        "--private-key",
                        key.toString())
                .exited(0);
        assertThat(inventory("--graph", "head")).isEqualTo("@head:\n  |--ctl2\n  |--ctl1\n");
        assertThat(inventory("--graph", "workers").lines().skip(1).map(line -> line.substring(5)))
                .containsExactlyElementsOf(NodeSet.unfold("node[01-03,07],gpua,gpub,rack[1-2]-n[8-10]"));
        assertThat(inventory("--graph"))
                .contains("@login:", "@storage:", "@accounting:", "@monitoring:", "@determined:");
        assertThat(inventory("--host", "gpub"))
                .contains("\"10.0.0.10\"", "\"ansible_user\": \"1234\"", '"' + key.toString() + '"');
        assertThat(SourceFiles.read(folder.resolve("new/hosts"))).contains("\nnode[01:03]\nnode07\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --head a                                   | both --head and --workers
            -u admin                                   | both --head and --workers
            --head a --workers n[3-1]                  | lower end first
            --head a --workers n[1-3                   | not a name or a range
            --head a --workers n[1-3]=10.0.0.[1-2]     | n[1-3] cannot have 2 addresses
            --head a=10.0.0.1 --workers a=10.0.0.2     | already has the address 10.0.0.1
            --head a --workers b;c                     | 'b;c' names no host
            --head a --workers b -u {{x}}              | cannot be written as ansible_user
            --head a --workers b --private-key /no/key | there is no file '/no/key'
            """)
    void aMistakeWritesNothing(String words, String message) {
        Project.Ran ran = init(words.split(" ", -1));
        assertThat(ran.status()).isNotZero();
        assertThat(ran.err()).contains(message);
        assertThat(folder.resolve("new")).doesNotExist();
    }

    private Project.Ran init(String... words) {
        return Project.hpcplay(
                Stream.concat(Stream.of("init", folder.resolve("new").toString()), Stream.of(words))
                        .toArray(String[]::new));
    }

    private String inventory(String... words) {
        return Project.hpcplay(Stream.concat(
                                Stream.of(
                                        "inventory",
                                        "-i",
                                        folder.resolve("new/hosts").toString()),
                                Stream.of(words))
                        .toArray(String[]::new))
                .exited(0)
                .out();
    }
}
