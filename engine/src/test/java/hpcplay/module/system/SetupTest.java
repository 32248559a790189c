package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupTest {
    private static Map<String, Value> gather(String arguments) {
        try (LocalHost host = new LocalHost()) {
            Result result = ModuleDriver.run("setup", arguments, host.machine(), Path.of("."))
                    .result();
            Map<String, Value> facts =
                    ((Directive.GatheredFacts) result.directives().get(0)).facts();
            assertThat(((Value.Dict) result.get("ansible_facts").orElseThrow())
                            .fields()
                            .keySet())
                    .containsExactlyElementsOf(facts.keySet().stream()
                            .map(name -> "ansible_" + name)
                            .toList());
            return facts;
        }
    }

    @Test
    void agreesWithTheJvmAboutThisMachine() {
        Map<String, Value> facts = gather("{}");
        assertThat(facts)
                .containsEntry("kernel", Value.of(System.getProperty("os.version")))
                .containsEntry("user_id", Value.of(System.getProperty("user.name")));
        assertThat(((Value.Dict) facts.get("env")).get("HOME")).contains(Value.of(System.getenv("HOME")));
        assertThat(PythonText.str(facts.get("lo"))).contains("'address': '127.0.0.1'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gather_subset: '!all'                   | kernel os_family
            gather_subset: network                  | interfaces kernel os_family
            gather_subset: ['all', '!network']      | kernel memtotal_mb os_family
            gather_subset: '!all,!min,default_ipv4' | interfaces
            filter: ['ansible_mem*', os_family]     | memtotal_mb os_family
            """)
    void selects(String arguments, String expected) {
        assertThat(Stream.of("interfaces", "kernel", "memtotal_mb", "os_family").filter(gather(arguments)::containsKey))
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gather_subset: all                  | true
            gather_subset: '!all,!min,mounts'   | true
            filter: ansible_mounts              | true
            gather_subset: 'all,!mounts'        | false
            gather_subset: network              | false
            """)
    void listsMountsWithTheHardware(String arguments, boolean listed) {
        assertThat(gather(arguments).containsKey("mounts")).isEqualTo(listed);
    }

    @Test
    void aLocalFactThatCannotBeReadIsAMessage(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.fact"), "\uFEFF[DEFAULT]\r\nx: 1\r\n[s]\r\nlist = a\r\n\tb\r\n");
        Files.writeString(folder.resolve("b.fact"), "no = heading\n");
        Files.writeString(folder.resolve("c.fact"), "");
        Path program = Files.writeString(folder.resolve("d.fact"), "#!/bin/sh\necho '{}'; exit 3\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        assertThat(PythonText.str(gather("fact_path: " + folder).get("local")))
                .isEqualTo("{'a': {'s': {'x': '1', 'list': 'a\\nb'}}, 'b': 'error: this fact is neither JSON nor INI',"
                        + " 'c': {}, 'd': 'error: reading or running this fact failed with status 3'}");
    }

    @Test
    void refusesAnUnknownSubset() {
        assertThatThrownBy(() -> gather("gather_subset: netwrk")).hasMessageContaining("no subset 'netwrk'");
    }

    @Test
    void aPlaySaysHowToGather(@TempDir Path folder) {
        Project project = new Project(folder).write("facts/rack.fact", "{\"row\": 41}");
        Project.Ran ran = project.play("""
                - hosts: n1
                  fact_path: "{{ playbook_dir }}/facts"
                  gather_timeout: 5
                  tasks: [debug: {msg: "row {{ ansible_local.rack.row }}"}]
                """);
        assertThat(ran.exited(0).out()).contains("row 41");
    }

    @Test
    void readsLocalFacts(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("rack.fact"), "[place]\nRow = 4\n");
        Path program = Files.writeString(folder.resolve("gpu.fact"), "#!/bin/sh\necho '{\"count\": 2}'\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        assertThat(PythonText.str(gather("fact_path: " + folder).get("local")))
                .isEqualTo("{'gpu': {'count': 2}, 'rack': {'place': {'row': '4'}}}");
    }
}
