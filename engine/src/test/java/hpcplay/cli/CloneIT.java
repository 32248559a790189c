package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds clones of the last commit, as a user would. */
@Tag("lab")
@Tag("slow")
class CloneIT {
    private static final String URL =
            Path.of("..").toAbsolutePath().normalize().toUri().toString();

    @TempDir
    Path folder;

    @Test
    void theLauncherOfACloneRunsAPlaybookFromAnotherFolder() {
        Project project = new Project(folder)
                .write(
                        "work/play.yml",
                        "- {hosts: localhost, gather_facts: false, tasks: [copy: {content: done, dest: ./proof}]}");
        Project.Ran ran = project.program("sh", "-ec", """
                git clone -q "$0" clone; mkdir bin; ln -s "$PWD/clone/hpcplay" bin; PATH=$PWD/bin:$PATH
                cd work
                hpcplay play.yml >&2
                hpcplay init cluster --head a --workers a >&2
                hpcplay cluster/site.yml -i cluster/hosts --syntax-check >&2
                hpcplay --version
                git -C ../clone rev-parse --short=12 HEAD
                git -C ../clone status --porcelain
                """, URL).exited(0);
        List<String> lines = ran.out().lines().toList();
        assertThat(lines).hasSize(2);
        assertThat(lines.get(0)).endsWith(" (commit " + lines.get(1) + ")");
        assertThat(project.read("work/proof")).isEqualTo("done");
    }

    @Test
    void twoBuildsOfOneCommitGiveTheSameBytes() {
        Project project = new Project(folder);
        String sums = build(project, "first", "022", "UTC", "C.UTF-8");
        assertThat(sums.lines()).hasSize(3);
        assertThat(build(project, "a second one", "077", "Asia/Tokyo", "C")).isEqualTo(sums);
    }

    private static String build(Project project, String name, String umask, String zone, String locale) {
        return project.program("sh", "-ec", """
                umask "$2"; export TZ="$3" LC_ALL="$4"
                git clone -q "$0" "$1"; cd "$1"
                mvn -q -B -Dquick -Dmaven.test.skip package >&2
                cd engine/target; sha256sum hpcplay.jar *.tar.gz *.deb
                """, URL, name, umask, zone, locale)
                .exited(0)
                .out();
    }
}
