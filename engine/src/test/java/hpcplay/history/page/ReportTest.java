package hpcplay.history.page;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.history.History;
import hpcplay.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What gets into the page. {@link ReportInBrowserIT} sees what a browser makes of it. */
class ReportTest {
    private static final String WRITE = "- {name: Write, copy: {content: \"new\\n\", dest: '{{ out }}/file'}}\n";

    @TempDir
    Path folder;

    private Project project;
    private String report;

    @BeforeEach
    void setUp() {
        project = new Project(folder);
        report = project.path("out/run.html").toString();
    }

    @Test
    void showWritesTheSamePageAsTheRun() throws IOException {
        project.tasks(WRITE + "- {name: Look, ping: }\n- shell: echo why >&2; exit 3", "--report", report)
                .exited(2);
        String page = page();
        assertThat(page)
                .contains("+new", "Look", "stderr: why", "<rect", "site.yml:6:5")
                .doesNotContain("<script", "://");
        assertThat(Files.getPosixFilePermissions(Path.of(report)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        Files.delete(Path.of(report));
        project.records("show", "last", "--report", report).exited(0);
        assertThat(page()).isEqualTo(page);
    }

    @Test
    void aDryRunHasOneAndLeavesNoRecord() {
        project.tasks(WRITE, "--dry-run", "--report", report).exited(0);
        assertThat(page()).contains("dry run", "1 would change", "+new");
        assertThat(project.path("file")).doesNotExist();
        assertThat(project.path(".hpcplay/runs")).doesNotExist();
    }

    @Test
    void aRecordWithoutATimelineGivesWhatItHas() throws IOException {
        project.tasks(WRITE + "- {name: Look, ping: }\n- fail: {msg: too bad}").exited(2);
        Path run = SourceFiles.list(project.path(".hpcplay/runs")).get(0);
        Files.delete(run.resolve("timeline.json"));
        Path journal = run.resolve("journal.jsonl");
        Files.writeString(journal, Files.readString(journal).replace("\"failure\": \"too bad\", ", ""));
        project.records("show", "last", "--report", report).exited(0);
        assertThat(page()).contains("has no timeline", "+new", "too bad").doesNotContain("Look", "<rect");

        Files.writeString(run.resolve("timeline.json"), "{\"format\": 2}");
        assertThat(project.records("show", "last", "--report", report).exited(1).err())
                .contains("use a newer one");
    }

    @ParameterizedTest
    @ValueSource(strings = {"serial: 1", "strategy: free"})
    void aTaskKeepsOneRowHoweverItsHostsTakeTurns(String keyword) {
        project.write("twice.yml", "- {name: Twice, ping: }");
        project.play(
                        "- {hosts: all, gather_facts: false, %s, tasks: [{name: Once, ping: }, import_tasks: twice.yml, import_tasks: twice.yml]}"
                                .formatted(keyword))
                .exited(0);
        assertThat(new History(project.path(".hpcplay")).find("last").timeline().rows())
                .extracting(row -> row.title() + " " + row.results())
                .containsExactly("Once ooo", "Twice ooo", "Twice ooo");
    }

    @Test
    void secretsStayOutOfThePageAndTheRecord() {
        project.tasks("""
                - copy: {content: "{{ db_password }}", dest: "{{ out }}/a"}
                - {copy: {content: "{{ 'hunter' ~ 23 }}", dest: "{{ out }}/b"}, diff: false}
                - {shell: "echo hunter$((20 + 4)); exit 1", no_log: true, ignore_errors: true}
                - {name: "Use {{ db_password }}", shell: "echo {{ db_password }} >&2; exit 1"}
                """, "-e", "db_password=hunter22", "--report", report).exited(2);
        assertThat(page()).contains("(secret)").doesNotContain("hunter2");
        assertThat(project.program("sh", "-c", "cat .hpcplay/runs/*/*.json*")
                        .exited(0)
                        .out())
                .doesNotContain("hunter2");
    }

    @Test
    void aBadNameIsRefusedBeforeAnyChange() {
        assertThat(project.tasks(WRITE, "--report", project.path("site.yml").toString())
                        .exited(1)
                        .err())
                .contains("ends in .html");
        assertThat(project.tasks(WRITE, "--report", project.path("hosts/a.html").toString())
                        .exited(1)
                        .err())
                .contains("cannot write");
        assertThat(project.path("file")).doesNotExist();
    }

    private String page() {
        return SourceFiles.read(Path.of(report));
    }
}
