package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Tools;
import hpcplay.run.Recap;
import hpcplay.run.Tally;
import hpcplay.source.Inputs;
import hpcplay.source.Json;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final String WRITE =
            "- {name: Write, copy: {dest: '{{ out }}/conf', content: \"{{ word | default('a') }}\\n\"}}";

    @TempDir
    Path folder;

    private Project project;
    private History history;

    @BeforeEach
    void makeProject() {
        project = new Project(folder);
        history = new History(project.path(".hpcplay"));
    }

    @Test
    void aRunIsRecordedPrivatelyWithItsCommandInputsDiffsAndOutcome() {
        project.tasks(WRITE + "\n- fail: {msg: out of luck}", "-e", "word=b", "-t", "all")
                .exited(2);
        assertThat(project.program("find", ".hpcplay", "-perm", "/077").out()).isEmpty();
        assertThat(project.records("history").exited(0).out())
                .containsPattern("failed +1 +1 +site.yml \\(installation\\)");
        String checksum = project.program("sha1sum", "site.yml").out().substring(0, 40);
        assertThat(project.records("show", "last").exited(0).out())
                .containsSubsequence(
                        "--extra-vars=word=b",
                        "--tags=all",
                        checksum + "  " + project.path("site.yml"),
                        "TASK [Write]",
                        "+b",
                        "fatal: [n1]: out of luck",
                        "failed=1");
    }

    @Test
    void rerunRepeatsTheCommandLineWithFurtherFlags() {
        project.tasks(WRITE, "-e", "word=b", "--diff", "-vv").exited(0);
        project.write("conf", "drifted\n").write("hosts", project.read("hosts") + "# edited\n");
        Project.Ran preview = project.records("rerun", "last", "--dry-run", "--diff", "--detailed-exit-code")
                .exited(3);
        assertThat(preview.err()).contains("hosts has changed since that run");
        project.records("rerun", "last").exited(0);
        assertThat(project.read("conf")).isEqualTo("b\n");
        assertThat(history.runs(problem -> {})).hasSize(2);
    }

    @Test
    void aWithheldVariableMustBePassedAgain() {
        project.tasks(WRITE, "-e", "db_password=marker").exited(0);
        assertThat(project.records("rerun", "last").exited(1).err()).contains("pass them again");
        project.records("rerun", "last", "-e", "db_password=marker").exited(0);
    }

    @Test
    void pruningKeepsTheRecentRunsAndEachHostsInstallation() {
        List<String> installations = new ArrayList<>();
        installations.add(record("n1", 1, true));
        installations.add(record("n1", 1, false));
        String second = record("n1", 1, false);
        installations.add(record("n2", 1, false));
        for (int i = 0; i < History.CHANGING_RUNS_KEPT; i++) record("n1", 1, false);
        for (int i = 0; i < History.OTHER_RUNS_KEPT + 5; i++) record("n1", 0, false);
        history.prune();
        assertThat(history.runs(problem -> {}).stream().map(Summary::id))
                .hasSize(installations.size() + History.CHANGING_RUNS_KEPT + History.OTHER_RUNS_KEPT)
                .containsAll(installations)
                .doesNotContain(second);
    }

    private String record(String host, int changed, boolean lost) {
        Invocation call = new Invocation("1", List.of(), "/", List.of("/site.yml"), List.of(), List.of(), Map.of());
        Recorder recorder = history.begin(call, new Inputs(), new Timekeeper(), false, Optional.empty());
        recorder.close(
                new Recap(Map.of(host, new Tally(1, changed, 0, 0, 0, 0, 0)), lost ? List.of(host) : List.of()),
                lost ? 2 : 0);
        return recorder.id();
    }

    @Test
    void aRecordThatCannotBeReadIsNamed() {
        assertThat(project.records("show", "last").exited(1).err()).contains("no run is recorded");
        project.tasks(WRITE).exited(0);
        String run = ".hpcplay/runs/" + history.find("last").summary().id();
        assertThat(project.records("show", "1999").exited(1).err()).contains("there is no run '1999'");

        String journal = project.read(run + "/journal.jsonl");
        project.write(run + "/journal.jsonl", journal + "{\"step\": {\"id\"");
        project.records("show", "last").exited(0);
        project.write(run + "/journal.jsonl", "nonsense\n" + journal);
        assertThat(project.records("show", "last").exited(1).err()).contains("journal.jsonl:1: the record is damaged");

        project.write(run + "/run.json", "{\"format\": 2, \"started\": {}}");
        assertThat(project.records("history").exited(0).err()).contains("has format 2");
    }

    /** This record was written by the first release. It must never be regenerated. */
    @Test
    void format1StillOpensWhole() {
        Path state = Path.of("src/test/resources/records/format-1");
        RunRecord record = new History(state).find("last");
        assertThat(record.steps())
                .extracting(RunStep::kind)
                .contains(RunStep.Kind.FILE, RunStep.Kind.COMMAND, RunStep.Kind.ARBITRARY, RunStep.Kind.WAIT);
        Path run = state.resolve("runs").resolve(record.summary().id());
        assertThat(RecordJson.write(record.summary())).isEqualTo(Json.parse(SourceFiles.read(run.resolve("run.json"))));
        SourceFiles.read(run.resolve("journal.jsonl"))
                .lines()
                .forEach(line -> assertThat(RecordJson.write(RecordJson.read(line, Line.class)))
                        .isEqualTo(Json.parse(line)));

        assertThat(Project.hpcplay("show", "last", "--state", state.toString())
                        .exited(0)
                        .out())
                .contains("+colour=blue", "unit apt-daily.timer: stop", "PACKAGES");
        Project.hpcplay("show", "last", "--state", state.toString(), "--save-scripts", folder + "/saved")
                .exited(0);
        Tools.assertShellcheckPasses(project, "saved/node01.sh", "saved/rerun.sh");
    }
}
