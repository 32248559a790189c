package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.value.NodeSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a terminal gets, less the live line and the colours, which {@link TerminalIT} sees. */
class FoldedOutputTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder).write("hosts", "[nodes]\nnode[01:06]\n[all:vars]\nansible_connection=local\n");
    }

    @Test
    void likeResultsShareALineAndSkippedTasksHaveNone() {
        String out = run("""
                - {name: Tune, debug: {msg: done}, changed_when: "inventory_hostname > 'node04'"}
                - {name: Never, debug: , when: false}
                - {name: Only one, ping: , when: inventory_hostname == 'node02'}
                """).exited(0).out();
        assertThat(out)
                .containsPattern("\n  Tune +ok node\\[01-04]  changed node\\[05-06]\n      node\\[01-06]: done\n")
                .containsPattern("\n  Only one +ok node02\n")
                .containsPattern("node\\[05-06] +ok=1 changed=1 skipped=2")
                .contains(": 6 hosts, 2 changed.")
                .doesNotContain("Never", "PLAY RECAP", "\033");
    }

    @Test
    void failuresComeLastAndInFull() {
        String out = run("""
                - {name: Mount, shell: 'seq 50 >&2; exit 7', when: "inventory_hostname < 'node03'"}
                - {name: Later, ping: }
                """).exited(2).out();
        String failures = out.substring(out.indexOf("\nFailures\n"));
        assertThat(failures)
                .contains(
                        "failed node[01-02] at \"Mount\"",
                        "site.yml:4:5",
                        "rc: 7",
                        "      1\n",
                        "      50\n",
                        "2 failed.",
                        "hpcplay rerun 20")
                .containsOnlyOnce("rc: 7")
                .doesNotContain("Later");
    }

    @Test
    void aFailureThatIsSurvivedIsToldAtItsTask() {
        String out = run("""
                - {name: Try, fail: {msg: not here}, ignore_errors: true}
                - block: [{name: Risk, fail: {msg: nor here}}]
                  rescue: [ping: ]
                """).exited(0).out();
        assertThat(out)
                .contains(
                        "ignored node[01-06]", "node[01-06]: not here", "rescued node[01-06]", "node[01-06]: nor here")
                .doesNotContain("Failures");
    }

    @Test
    void theAdviceIsCommandsThatWork() {
        String out = run("- {copy: {content: a, dest: '{{ out }}/{{ inventory_hostname }}'}}")
                .exited(0)
                .out();
        assertThat(out).contains("Changed\n  files (6)");
        List<String[]> commands = Pattern.compile("(?m)^  hpcplay (\\S+( \\S+)*)")
                .matcher(out)
                .results()
                .map(line -> line.group(1).split(" ", -1))
                .toList();
        assertThat(commands).extracting(words -> words[0]).containsExactly("show", "rollback");
        commands.forEach(
                words -> assertThat(Project.hpcplay(words).exited(0).out()).contains("/node06"));
        assertThat(project.path("node06")).exists();
        assertThat(run("- ping:").out()).contains("nothing changed.").doesNotContain("Next");
    }

    @Test
    void aDryRunShowsEachDiffOnce() {
        String out = run("- {copy: {content: \"new\\n\", dest: '{{ out }}/file'}}", "--dry-run")
                .exited(0)
                .out();
        assertThat(out)
                .containsOnlyOnce("+new")
                .contains("on node[01-06]:", "Would change", "6 would change.", "without --dry-run");
    }

    @Test
    void hostsThatDoNotWaitLoseNoResult() {
        String out = project.play(
                        "- {hosts: all, gather_facts: false, strategy: free, tasks: [{name: A, ping: }, {name: B, ping: }]}",
                        "--output",
                        "terminal")
                .exited(0)
                .out();
        for (String task : List.of("A", "B")) {
            assertThat(Pattern.compile("(?m)^  " + task + " +ok (\\S+)$")
                            .matcher(out)
                            .results()
                            .flatMap(line -> NodeSet.unfold(line.group(1)).stream()))
                    .containsExactlyInAnyOrderElementsOf(NodeSet.unfold("node[01-06]"));
        }
    }

    @Test
    void ourOwnLinesFitANarrowTerminal() {
        project.write("hosts", "[nodes]\nnode[001:120:2]\n[all:vars]\nansible_connection=local\n");
        project.write("site.yml", """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - {name: A task whose title is much longer than the window is wide, debug: {msg: a few words}}
                    - {warn: {msg: A warning that is also much longer than the window is wide}, run_once: true}
                """);
        Project.Ran ran = Project.hpcplay(
                Map.of("COLUMNS", "40", "HPCPLAY_OUTPUT", "terminal"),
                project.path("site.yml").toString(),
                "-i",
                project.path("hosts").toString());
        assertThat(ran.exited(0).all().lines()).allMatch(line -> line.length() <= 40);
        assertThat(ran.out().replaceAll("\\s", ""))
                .contains("ok"
                        + NodeSet.fold(IntStream.range(0, 60)
                                .mapToObj(i -> "node%03d".formatted(2 * i + 1))
                                .toList()));
    }

    @Test
    void secretsAndControlCharactersStayOut() {
        Project.Ran ran = run("""
                - debug: {msg: "{{ db_password }}"}
                - {shell: 'printf "\\033[2J"; echo hidden-words; exit 1', no_log: true, ignore_errors: true}
                - shell: printf "\\033[2J"; exit 1
                """, "-e", "db_password=hunter22", "-v", "--diff");
        assertThat(ran.exited(2).all())
                .contains("(secret)", "\\x1b[2J")
                .doesNotContain("hunter22", "hidden-words", "\033");
    }

    @Test
    void aPipeStaysPlainAndAnUnknownStyleIsRefused() {
        assertThat(project.play("- {hosts: node01, gather_facts: false, tasks: [ping: ]}")
                        .out())
                .contains("ok: [node01]", "PLAY RECAP");
        assertThat(run("- ping:", "--output", "xml").exited(1).err())
                .contains("--output takes auto, terminal, plain, json, not 'xml'");
    }

    private Project.Ran run(String tasks, String... options) {
        String[] words = Stream.concat(Stream.of("--output", "terminal"), Stream.of(options))
                .toArray(String[]::new);
        return project.play("- hosts: all\n  gather_facts: false\n  tasks:\n" + tasks.indent(2), words);
    }
}
