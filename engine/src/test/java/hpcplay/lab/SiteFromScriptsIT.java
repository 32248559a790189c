package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("lab")
@Tag("slow")
class SiteFromScriptsIT {
    @TempDir
    Path folder;

    @Test
    void theScriptsOfAnInstallationBuildTheClusterAgain() {
        String key;
        try (SlurmLab lab = SlurmLab.up("site-scripts", Cluster.DEBIAN_13, folder)) {
            lab.site("--save-scripts", folder + "/saved").succeeded();
            lab.assertJobRunsOnAllNodes();
            key = lab.root("node01", "cat /etc/munge/munge.key");
        }
        Project project = new Project(folder);
        assertThat(project.program("grep", "-rlF", "-e", key.substring(0, 40), "saved", System.getenv("HPCPLAY_STATE"))
                        .exited(1)
                        .out())
                .isEmpty();
        Tools.assertShellcheckPasses(project, "saved/node01.sh", "saved/node02.sh", "saved/rerun.sh");

        try (SlurmLab lab = SlurmLab.up("site-scripts", Cluster.DEBIAN_13, folder)) {
            lab.hosts().share(folder.resolve("saved"));
            assertThat(lab.hosts()
                            .shellAsRoot("node01", "sh /srv/shared/saved/node01.sh")
                            .exited(1)
                            .output())
                    .contains("munge.key");
            lab.root(
                    "node01",
                    Shell.script(
                                    "mkdir /srv/shared/saved/secrets; printf %s {} >/srv/shared/saved/secrets/munge.key",
                                    key)
                            .text());
            List.of("node02", "node03", "node01")
                    .forEach(node -> lab.root(node, "sh /srv/shared/saved/" + node + ".sh"));
            lab.assertJobRunsOnAllNodes();

            List<String> starts = lab.daemonStarts();
            assertThat(lab.onAll("sh /srv/shared/saved/$(uname -n).sh"))
                    .noneMatch(output -> output.contains("changed"));
            assertThat(lab.daemonStarts()).isEqualTo(starts);
            lab.site().changedNothing();
        }
    }
}
