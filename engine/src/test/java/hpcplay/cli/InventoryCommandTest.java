package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventoryCommandTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder)
                .write(
                        "hosts",
                        "lone\n[cpu]\nc[1:2] rack=1\n[gpu]\ng1:2222\n[workers:children]\ncpu\ngpu\n[workers:vars]\nrack=0\n[empty]\n")
                .write("group_vars/gpu.yml", "model: '{{ card }}'");
    }

    @Test
    void graph() {
        assertThat(inventory("--graph").exited(0).out()).isEqualTo("""
                @all:
                  |--@ungrouped:
                  |  |--lone
                  |--@workers:
                  |  |--@cpu:
                  |  |  |--c1
                  |  |  |--c2
                  |  |--@gpu:
                  |  |  |--g1
                  |--@empty:
                """);
        assertThat(inventory("--graph", "gpu").exited(0).out()).isEqualTo("@gpu:\n  |--g1\n");
    }

    @Test
    void hostGivesTheWinnersAsWritten() {
        assertThat(Json.write(Json.parse(inventory("--host", "g1").exited(0).out())))
                .isEqualTo("{\"ansible_port\": 2222, \"model\": \"{{ card }}\", \"rack\": 0}");
    }

    @Test
    void theListCanBeReadBackAsAScriptsOutput() {
        String list = inventory("--list").exited(0).out();
        project.write("copy/list.json", list).write("copy/script", "#!/bin/sh\ncat \"${0%/*}/list.json\"\n");
        project.program("chmod", "+x", "copy/script").exited(0);
        assertThat(list).contains("\"rack\": 1");
        assertThat(Project.hpcplay(
                                "inventory", "-i", project.path("copy/script").toString(), "--list")
                        .exited(0)
                        .out())
                .isEqualTo(list);
    }

    @Test
    void secretsAreMasked() {
        project.write("host_vars/lone.yml", """
                ansible_become_password: hunter21
                pin_password: 20221231
                users: [{name: ada, password: hunter23}]
                mirror: https://ada:hunter24@mirror.example/{{ suite }}
                nested: {api_token: hunter25}
                """);
        project.write("vault", "open sesame").write("group_vars/all.yml", "licence: hunter26");
        String[] vault = {"--vault-password-file", project.path("vault").toString()};
        Project.hpcplay(
                        "vault",
                        "encrypt",
                        vault[0],
                        vault[1],
                        project.path("group_vars/all.yml").toString())
                .exited(0);
        assertThat(inventory("--list", vault[0], vault[1]).exited(0).out())
                .contains("\"name\": \"ada\"", "\"licence\": \"(secret)\"")
                .doesNotContain("hunter2", "20221231");
    }

    @Test
    void mistakes() {
        assertThat(inventory("--host", "c3").exited(1).err()).contains("there is no host 'c3'; did you mean");
        assertThat(inventory("--host", "gpu").exited(1).err()).contains("that is a group");
        assertThat(inventory("--graph", "wrokers").exited(1).err()).contains("did you mean 'workers'?");
        assertThat(inventory("--graph", "--list").exited(1).err()).contains("only one of");
    }

    private Project.Ran inventory(String... words) {
        return Project.hpcplay(
                Stream.concat(Stream.of("inventory", "-i", project.path("hosts").toString()), Stream.of(words))
                        .toArray(String[]::new));
    }
}
