package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void aMissingPlaybookIsNeverTakenFromTheBundle() {
        Project.Ran ran = Project.hpcplay("site.yml", "-i", "n1,").exited(1);
        assertThat(ran.err()).contains("there is no playbook 'site.yml'", "hpcplay init");
        assertThat(ran.out()).isEmpty();
    }

    @Test
    void slipsOnTheCommandLineExitOneWithTheWayOut() {
        Project project = new Project(folder);
        assertThat(Project.hpcplay("inti", "x").exited(1).err()).contains("did you mean 'init'?");
        assertThat(project.tasks("- debug:", "--chekc").exited(1).err()).contains("did you mean '--check'?");
        assertThat(project.tasks("- debug:", "-i", "nowhere").exited(1).err()).contains("there is no inventory");
        assertThat(project.tasks("- debug:", "-l", "n9").exited(1).err()).contains("--limit matches no host");
        assertThat(project.tasks("- debug:", "-e", "a=b c").exited(1).err()).contains("quote a value with spaces");
        assertThat(project.tasks("- debug:", "-f", "0").exited(1).err()).contains("at least 1");
        assertThat(project.tasks("- debug:", "-K").exited(1).err()).contains("--become-password-file");
    }

    @Test
    void extraVariablesComeInThreeFormsAndTheLastWins() {
        Project project = new Project(folder).write("more.yml", "a: file\nb: file\nc: file\n");
        Project.Ran ran = project.tasks(
                "- debug: {msg: '{{ a }}/{{ b }}/{{ c + 1 }}'}",
                "-e",
                "@" + project.path("more.yml"),
                "-e",
                "b='two words'",
                "-e",
                "{\"c\": 2}");
        assertThat(ran.exited(0).out()).contains("file/two words/3");
    }

    @Test
    void aCommaInBracketsDoesNotCutAPattern() {
        Project.Ran ran =
                new Project(folder).play("- {hosts: all, gather_facts: false, tasks: [debug: ]}", "--limit", "n[1,3]");
        assertThat(ran.exited(0).out()).contains("ok: [n1]", "ok: [n3]").doesNotContain("n2");
    }

    @Test
    void aLaterWordThatNamesACommandDoesNotStartIt() {
        Project project = new Project(folder);
        assertThat(project.tasks("- debug:", "init", project.path("new").toString())
                        .exited(1)
                        .err())
                .contains("there is no playbook 'init'");
        assertThat(project.path("new")).doesNotExist();
    }

    @Test
    void aLimitCanComeFromAFile() {
        Project project = new Project(folder).write("retry", "n1\r\nn3\r\n");
        Project.Ran ran = project.play(
                "- {hosts: all, gather_facts: false, tasks: [debug: ]}", "-l", "@" + project.path("retry"));
        assertThat(ran.exited(0).out()).contains("ok: [n1]", "ok: [n3]").doesNotContain("n2");
    }

    @Test
    void listingRunsNothing() {
        Project project = new Project(folder);
        String tasks = "- {name: Make, file: {path: '{{ out }}/made', state: touch}, tags: [b, a]}";
        assertThat(project.tasks(tasks, "--list-hosts").exited(0).out()).contains("hosts (1):\n      n1");
        assertThat(project.tasks(tasks, "--list-tasks").exited(0).out()).contains("Make\tTAGS: [a, b]");
        assertThat(project.tasks(tasks, "--list-tags").exited(0).out()).contains("TASK TAGS: [a, b]");
        assertThat(project.tasks(tasks, "--syntax-check").exited(0).out()).startsWith("playbook: ");
        assertThat(project.path("made")).doesNotExist();
    }

    @Test
    void theRecapHasAnsiblesLayout() {
        assertThat(new Project(folder).tasks("- debug:").out())
                .contains(
                        "\nPLAY RECAP " + "*".repeat(69) + "\n"
                                + "n1                         : ok=1    changed=0    unreachable=0    failed=0    skipped=0    rescued=0    ignored=0   \n");
    }

    @Test
    void initWritesAFolderThatLoadsCleanlyAndNeverOverwrites() throws IOException {
        Path cluster = folder.resolve("new/cluster");
        Project.hpcplay("init", cluster.toString()).exited(0);
        assertThat(cluster.resolve("group_vars/all.yml")).content().contains("cluster_name");
        Project.Ran listed = Project.hpcplay(cluster + "/site.yml", "-i", cluster + "/hosts", "--list-tasks")
                .exited(0);
        assertThat(listed.out()).contains("cluster_plan : Plan the cluster");
        assertThat(listed.err()).isEmpty();
        try (DirectoryStream<Path> playbooks = Files.newDirectoryStream(Path.of("../playbooks"), "*.yml")) {
            for (Path playbook : playbooks) {
                String copy = cluster.resolve(playbook.getFileName()).toString();
                // The roles in the jar are taken on trust, so these are checked in their place.
                assertThat(Project.hpcplay(
                                        Map.of("ANSIBLE_ROLES_PATH", "../roles"),
                                        copy,
                                        "-i",
                                        cluster + "/hosts",
                                        "--syntax-check")
                                .exited(0)
                                .err())
                        .isEmpty();
            }
        }

        Files.delete(cluster.resolve("hosts"));
        Files.writeString(cluster.resolve("site.yml"), "mine");
        assertThat(Project.hpcplay("init", cluster.toString()).exited(1).err()).contains("nothing was written");
        assertThat(cluster.resolve("site.yml")).hasContent("mine");
        assertThat(cluster.resolve("hosts")).doesNotExist();
    }
}
