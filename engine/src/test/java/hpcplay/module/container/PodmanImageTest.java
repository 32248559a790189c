package hpcplay.module.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodmanImageTest {
    private static final String THERE = """
            [[{"Digest": "sha256:1", "Architecture": "amd64", "Labels": null}], [{"Names": []}]]""";

    private final CannedHost host = new CannedHost()
            .says(LocalImage.class::isInstance, CannedHost.reply(0, ""))
            .says(new LocalImage("podman", "tool:latest"), THERE)
            .says(new LocalImage("podman", "0123456789ab"), THERE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name: tool                                    | ""
            name: tool, force: true, pull: false          | ""
            name: tool, path: /context                    | ""
            name: tool, arch: arm64                       | tool:latest: pull
            name: 'tool:2', tag: '3'                      | tool:2: pull
            name: 'hub.test:5000/tool'                    | hub.test:5000/tool:latest: pull
            name: tool, tag: 'sha256:ab'                  | tool@sha256:ab: pull
            name: 'docker-archive:/tool.tar'              | docker-archive:/tool.tar: pull
            name: tool, state: absent                     | tool:latest: remove
            name: 0123456789ab, state: absent             | 0123456789ab: remove
            name: other, state: absent                    | ""
            """)
    void anImageIsComparedWithTheStore(String arguments, String expected) {
        assertThat(notes(arguments)).isEqualTo(expected);
        assertThat(notes(arguments)).isEmpty();
    }

    @Test
    void anImageIsBuiltAgainWhenItsContainerfileChanges(@TempDir Path context) throws IOException {
        String task = "name: made, path: " + context;
        Files.writeString(context.resolve("Dockerfile"), "FROM scratch\n");
        assertThat(notes(task)).contains("build from");
        assertThat(notes(task)).isEmpty();
        Files.writeString(context.resolve("Dockerfile"), "FROM tool\n");
        assertThat(notes(task)).contains("build from");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dest: hub.test/site                       | hub.test/site/tool:latest
            dest: hub.test/site/other                 | hub.test/site/other
            dest: /tool.tar, transport: oci-archive   | oci-archive:/tool.tar
            dest: tool, transport: docker-daemon      | docker-daemon:tool:latest
            """)
    void aPushGoesWhereItIsTold(String arguments, String destination) {
        assertThat(notes("name: tool, push: true, push_args: {" + arguments + "}"))
                .endsWith("push to " + destination);
    }

    @Test
    void aPasswordIsOnlyOnStandardInputAndOnlyForTheImagesRegistry() {
        Command command = (Command) host.run("podman_image", "{name: hub.test/tool, username: me, password: pencil}")
                .changes()
                .get(0);
        assertThat(command.stdin()).isPresent();
        assertThat(command.script().text())
                .contains("registry_login '\"hub.test\"' me")
                .doesNotContain("pencil");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name: ''                                            | cannot be empty
            name: a, pull: false                                | 'pull' is false
            name: a, username: me                               | give both
            name: a, username: me, password: b, auth_file: /c   | only one of
            name: a, state: build                               | a build needs 'path'
            name: a, build: {files: b}                          | build has no parameter 'files'
            name: a, build: {file: /b, container_file: c}       | only one of
            name: a, push: true                                 | cannot push to 'a:latest'
            """)
    void badArgumentsAreRefused(String arguments, String message) {
        assertThatThrownBy(() -> notes(arguments))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private String notes(String arguments) {
        return String.join("; ", host.notes("podman_image", "{" + arguments + "}"))
                .replace("image ", "");
    }
}
