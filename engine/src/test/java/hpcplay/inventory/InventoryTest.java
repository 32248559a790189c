package hpcplay.inventory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
    private static final String CLUSTER = """
            # machines
            [head]
            login:2222 role="the head" # first

            [workers]
            node[08:11]
            gpu-[a:b] gpus=4

            [cluster:children]
            head
            workers

            [workers:vars]
            rack = r1
            """;

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();
    private final Documents documents = new Documents((origin, problem) -> warnings.add(problem));

    private Inventory load(String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text);
        return InventorySources.load(List.of(file.toString()), documents)
                .builder()
                .build();
    }

    @Test
    void aFileAsPeopleSaveItReadsAsACleanOne() throws IOException {
        String saved = "\uFEFF"
                + CLUSTER.replace(" gpus", "\tgpus").replace(":vars", ":Vars").replace("\n", " \r\n\r\n");
        for (String text : List.of(CLUSTER, saved)) {
            Inventory inventory = load("hosts", text);
            assertThat(inventory.hostsIn("cluster"))
                    .containsExactly("login", "node08", "node09", "node10", "node11", "gpu-a", "gpu-b");
            assertThat(inventory.hostVariables("login"))
                    .containsEntry("ansible_port", Value.of(2222))
                    .containsEntry("role", Value.of("the head"));
            assertThat(inventory.hostVariables("gpu-b")).containsEntry("gpus", Value.of(4));
            assertThat(inventory.groupVariables("workers")).isEqualTo(Map.of("rack", Value.of("r1")));
        }
    }

    @Test
    void aCommentAfterAGroupsVariableIsKeptAndWarnedOf() throws IOException {
        Inventory inventory = load("hosts", "n1\n[all:vars]\na=bo # admin\nb='bo' # admin\nc=4 # cores\n");
        assertThat(Json.write(Value.Dict.of(inventory.groupVariables("all"))))
                .isEqualTo("{\"a\": \"bo # admin\", \"b\": \"bo\", \"c\": 4}");
        assertThat(warnings).singleElement().asString().contains("part of the value");
    }

    @Test
    void yamlIsRecognisedWithoutAnExtension() throws IOException {
        Inventory inventory = load("hosts", "all:\n  children:\n    workers:\n      hosts:\n        n[1:5:2]:\n");
        assertThat(inventory.hostsIn("workers")).containsExactly("n1", "n3", "n5");
    }

    @Test
    void addressesAreHostNames() throws IOException {
        Inventory inventory = load("hosts", "192.0.2.[1:2]:22\n2001:db8::1\n[2001:db8::2]:2222\n");
        assertThat(inventory.hostsIn("all")).containsExactly("192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2");
        assertThat(new HostPattern("all,!2001:db8::1", Origin.of("-l")).select(inventory, documents.warnings()))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [a]/node[01-34]             | 2:1 | write [01:34]
            [a]/node[9:1]               | 2:1 | runs backwards
            [a]/node[01:100]            | 2:1 | same number of digits
            [a]/n[1:999999999]          | 2:1 | more than 100000 hosts
            [a]/n[1:999][1:999]         | 2:1 | more than 100000 hosts
            [a]/n1,n2                   | 2:1 | not a host name
            [a]/n1 n2                   | 2:1 | word 2 is not name=value
            [a]/n1 x="open              | 2:1 | never closed
            [a]/ansible_user=bo         | 2:1 | go under [group:vars]
            [workers]/[wrokers:vars]    | 2:1 | did you mean 'workers'?
            [a:children]/  b            | 2:3 | there is no group 'b'
            [a:childern]                | 1:1 | did you mean 'children'?
            [a:children]/b/[b:children]/a | 4:1 | would contain itself
            [my group]                  | 1:1 | a section is written
            [a]/[a:vars]/oops           | 3:1 | each line is name=value
            """)
    void aSlipIsLocated(String lines, String place, String message) {
        assertThatThrownBy(() -> load("hosts", lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("hosts:" + place, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            head:gpu*                | login gpu-a gpu-b
            !workers                 | login
            !node1?:workers:&node*   | node08 node09
            workers[1:2], head       | node09 node10 login
            workers[-1]              | gpu-b
            workers[4:]              | gpu-a gpu-b
            ~node.[01]               | node10 node11
            localhost                | localhost
            """)
    void patternsSelect(String pattern, String hosts) throws IOException {
        List<String> selected =
                new HostPattern(pattern, Origin.of("-l")).select(load("hosts", CLUSTER), documents.warnings());
        assertThat(String.join(" ", selected)).isEqualTo(hosts);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aPatternThatMatchesNothingIsWarnedOf() throws IOException {
        assertThat(new HostPattern("wrokers", Origin.of("-l")).select(load("hosts", CLUSTER), documents.warnings()))
                .isEmpty();
        assertThat(warnings).containsExactly("no host or group matches 'wrokers'; did you mean 'workers'?");
    }

    @Test
    void anyTextGivesAnInventoryOrALocatedError() {
        Random random = new Random(2);
        List<String> pieces = List.of(
                "[",
                "]",
                ":",
                "a",
                "n",
                "1",
                "09",
                " ",
                "\n",
                "=",
                "'",
                "\"",
                "#",
                "vars",
                "children",
                "{",
                "}",
                ",",
                "\\",
                "(",
                ")",
                "-",
                ".",
                "0x");
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(random.nextInt(14), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            InventoryBuilder builder = new InventoryBuilder();
            try {
                IniInventory.read("n1 x=" + text, "hosts", builder, documents.warnings());
                IniInventory.read(text, "hosts", builder, documents.warnings());
                assertThat(builder.build().hostsIn("all")).as(text).contains("n1");
            } catch (InputException e) {
                assertThat(e.origin().line()).as(text).isPositive();
            }
        }
    }
}
