package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tarball, unpacked away from the checkout, and what the jar says of its libraries. */
class PackagesIT {
    private static final String PLAY =
            "- {hosts: localhost, gather_facts: false, tasks: [copy: {content: done, dest: ./proof}]}";

    @TempDir
    static Path folder;

    private static Project project;
    private static Path prefix;

    @BeforeAll
    static void unpack() {
        project = new Project(folder)
                .write("prefix with space/.keep", "")
                .write("bin/.keep", "")
                .write("work/.keep", "");
        prefix = project.path("prefix with space");
        project.program(
                        "sh",
                        "-ec",
                        "tar -xzf \"$0\"/hpcplay-*.tar.gz --strip-components=1 -C \"$1\"; ln -s \"$1/bin/hpcplay\" bin",
                        Path.of("target").toAbsolutePath().toString(),
                        prefix.toString())
                .exited(0);
    }

    @Test
    void itRunsAPlaybookFromAnotherFolderAndWritesNothingIntoItsPrefix() {
        String before = project.tree("prefix with space");
        project.write("work/play.yml", PLAY).write("work/run", PLAY.replace("done", "legacy"));
        assertThat(installed("hpcplay --version").out())
                .matches("hpcplay \\d+\\.\\d+\\.\\d+( \\(commit \\p{XDigit}{12}(-dirty)?\\))?\n");
        assertThat(project.path(".cache/hpcplay/hpcplay.jsa")).exists();
        assertThat(installed("hpcplay play.yml -i localhost, -c local").err()).isEmpty();
        assertThat(project.read("work/proof")).isEqualTo("done");
        // A playbook of the first release may have the name of a later command.
        installed("hpcplay run");
        assertThat(project.read("work/proof")).isEqualTo("legacy");
        assertThat(installed(
                                "mkdir c && cd c && hpcplay init --head a --workers 'a,b[1-2]' && cp hosts inventory && hpcplay inventory -i inventory && hpcplay site.yml -i hosts --list-tasks")
                        .out())
                .contains("|--b2", "slurm_config : ");
        assertThat(project.tree("prefix with space")).isEqualTo(before);
        assertThat(prefix.resolve("share/hpcplay/roles/munge/tasks/main.yml"))
                .hasSameTextualContentAs(Path.of("../roles/munge/tasks/main.yml"));
    }

    @Test
    void anOldJavaIsNamed() {
        project.write("old/java", "#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n");
        assertThat(installed("chmod +x ../old/java; ! XDG_CACHE_HOME=~/other PATH=~/old:$PATH hpcplay --version")
                        .err())
                .contains("older than Java 17");
    }

    @Test
    void theNoticeNamesEveryLibraryInTheJar() throws IOException {
        String notice = Files.readString(prefix.resolve("share/doc/hpcplay/NOTICE"));
        try (JarFile jar = new JarFile("target/hpcplay.jar")) {
            List<String> names = jar.stream().map(JarEntry::getName).toList();
            List<String> libraries = names.stream()
                    .filter(name -> name.matches("META-INF/maven/(?!hpcplay/).*/pom.xml"))
                    .map(name -> name.replaceFirst("META-INF/maven/(.*)/(.*)/pom.xml", "$1:$2 "))
                    .toList();
            assertThat(notice).contains(libraries).contains("picocli");
            assertThat(names)
                    .contains(
                            "META-INF/licenses/LICENSE",
                            "META-INF/licenses/jsch/LICENSE.txt",
                            "META-INF/licenses/jackson-core/NOTICE");
        }
    }

    @Test
    @Tag("lab")
    void everyCommandHasAManPageWithoutFaults() {
        for (String command : Main.commandNames()) {
            Project.Ran page = installed("MANPATH=\"$PREFIX/share/man\" man --warnings hpcplay-" + command);
            assertThat(page.out()).contains("hpcplay " + command, "--help");
            assertThat(page.err()).isEmpty();
        }
        assertThat(installed("MANPATH=\"$PREFIX/share/man\" man hpcplay").out())
                .contains("EXIT STATUS", "hpcplay-play(1)");
    }

    @ParameterizedTest
    @Tag("lab")
    @ValueSource(strings = {"bash --norc", "zsh -f"})
    void theShellCompletes(String shell) {
        project.write("site.yml", PLAY)
                .write("bash", ". '" + prefix + "/share/bash-completion/completions/hpcplay'\n")
                .write(
                        "zsh",
                        "fpath=('" + prefix
                                + "/share/zsh/site-functions' $fpath); autoload compinit; compinit -u -D\n");
        Map<String, String> completions = Map.of(
                "expl", "explain",
                "sit", "site.yml",
                "site.yml --dry", "site.yml --dry-run",
                "site.yml -i hos", "site.yml -i hosts",
                "site.yml --output js", "site.yml --output json",
                "init --work", "init --workers=?",
                "vault rek", "vault rekey",
                "vault rekey --new-vault-i", "vault rekey --new-vault-id=?",
                "doc lineinf", "doc lineinfile");
        try (Pane pane = new Pane(project, 100, shell)) {
            pane.press(". ./" + shell.split(" ", -1)[0] + "; echo ready$?", "Enter")
                    .await("^ready0");
            completions.forEach((typed, whole) ->
                    pane.press("C-u", "hpcplay " + typed, "Tab").await("hpcplay " + whole + "$"));
        }
    }

    /** Runs a line in the folder 'work', as a user whose home is the project. */
    private static Project.Ran installed(String line) {
        String setUp = "export HOME=$PWD PATH=$PWD/bin:$PATH PREFIX=$0; unset XDG_CACHE_HOME HPCPLAY_STATE; cd work; ";
        return project.program("sh", "-c", setUp + line, prefix.toString()).exited(0);
    }
}
