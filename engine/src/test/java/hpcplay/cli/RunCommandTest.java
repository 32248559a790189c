package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private static final String RULE = "---------------\n";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder).write("hosts", "[nodes]\nnode[08:12]\n[all:vars]\nansible_connection=local\n");
        project.write("host_vars/node10.yml", "colour: red").write("group_vars/all.yml", "colour: blue");
    }

    @Test
    void likeAnswersAreFoldedAsClushDoes() {
        assertThat(run("nodes", "-a", "echo {{ colour }}").exited(0).out())
                .isEqualTo(RULE + "node[08-09,11-12] (4)\n" + RULE + "blue\n" + RULE + "node10\n" + RULE + "red\n");
    }

    @Test
    void errorsAndStatusesGoToTheStandardError() {
        Project.Ran ran =
                run("node[09-10]", "--", "echo fine; echo broken >&2; exit 3").exited(2);
        assertThat(ran.out()).isEqualTo(RULE + "node[09-10] (2)\n" + RULE + "fine\n");
        assertThat(ran.err()).isEqualTo("node[09-10]: broken\nnode[09-10]: exited with 3\n");
        assertThat(run("nodes", "--", "true").exited(0).all()).isEmpty();
    }

    @Test
    void aCommandArrivesAsItWasTyped() {
        assertThat(run("node08", "--", "printf", "%s|", "{{.Names}}", "a  b", "$HOME;", "-l", "chdir=/", "--")
                        .exited(0)
                        .out())
                .endsWith("{{.Names}}|a  b|$HOME;|-l|chdir=/|--|\n");
        assertThat(run("node08", "--", "echo {{.Names}} creates=/ | tr N n")
                        .exited(0)
                        .out())
                .endsWith("{{.names}} creates=/\n");
    }

    @Test
    void aModuleChangesOnceAndNotInADryRun() {
        String arguments = "{content: '{{ colour }}', dest: " + project.path("file") + "}";
        assertThat(run("node10", "-m", "copy", "-a", arguments, "--dry-run")
                        .exited(0)
                        .out())
                .contains("node10 would change", "+red");
        assertThat(run("node10", "--check", "--", "touch", project.path("file").toString())
                        .exited(0)
                        .all())
                .contains("node10 would change")
                .doesNotContain("known after");
        assertThat(project.path("file")).doesNotExist();
        assertThat(run("node10", "-m", "copy", "-a", arguments).exited(0).out()).contains("node10 changed");
        assertThat(run("node10", "-m", "ansible.builtin.copy", "-a", "content=red dest=" + project.path("file"))
                        .exited(0)
                        .out())
                .contains("node10 ok");
        assertThat(project.read("file")).isEqualTo("red");
    }

    @Test
    void factsSecretsAndOtherStyles() {
        assertThat(run("node08", "-m", "setup").exited(0).out()).contains("ansible_kernel");
        assertThat(run("node08", "-m", "debug", "-a", "var=db_password", "-e", "db_password=hunter22")
                        .exited(0)
                        .all())
                .contains("(secret)")
                .doesNotContain("hunter22");
        assertThat(run("node08", "--output", "json", "--", "echo hi").exited(0).out())
                .contains("\"stdout\":\"hi\"");
        assertThat(run("nodes", "-m", "fail", "-a", "msg=no").exited(2).err()).isEqualTo("node[08-12]: failed: no\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            nodes                        | 1 | say what to run
            nodes -m ping -- true        | 1 | only one of them
            nodes ls -l node08           | 1 | then '--'
            ndoes -- true                | 1 | did you mean 'nodes'?
            nodes -m pnig                | 1 | did you mean 'ping'?
            nodes -m become              | 1 | there is no module 'become'
            nodes -m include_role        | 1 | needs a playbook
            nodes -m stat -a pth=/       | 4 | did you mean 'path'?
            node[12-08] -- true          | 4 | lower end first
            node[1-999999999] -- true    | 4 | not a usable range
            """)
    void mistakes(String words, int status, String message) {
        assertThat(run(words.split(" ", -1)).exited(status).err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node[08-10,12]      | node[08-10,12]
            node[09]            | node09
            nodes[1]            | node09
            node1[0-1]          | node[10-11]
            nodes:!node[09-11]  | node[08,12]
            n*[10-11],node08    | node[08,10-11]
            """)
    void patternsTakeSlurmsRanges(String pattern, String hosts) {
        Project.Ran ran = run(pattern, "-m", "debug").exited(0);
        assertThat(ran.out().lines().toList().get(1)).startsWith(hosts + " ");
        assertThat(ran.err()).isEmpty();
    }

    private Project.Ran run(String... words) {
        return Project.hpcplay(
                Stream.concat(Stream.of("run", "-i", project.path("hosts").toString()), Stream.of(words))
                        .toArray(String[]::new));
    }
}
