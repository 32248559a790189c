package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the README and the pages for new users on a bare Debian 12 host, as an ordinary user. The lab has no way out,
 * so that host's Maven gets a copy of this machine's local repository. What is installed is the last commit.
 */
@Tag("lab")
@Tag("slow")
class InstallExamplesIT {
    private static final List<String> NODES = List.of("node01", "node02", "node03");
    private static final String DESK = "desk";

    private Cluster lab;

    @BeforeEach
    void bootBareHosts(@TempDir Path folder) {
        lab = Cluster.up(
                "newcomer",
                Cluster.DEBIAN_12,
                List.of("git", "maven", "openjdk-17-jdk-headless"),
                DESK,
                "node01",
                "node02",
                "node03");
        new Project(folder)
                .program("git", "clone", "-q", "--bare", Cluster.ROOT.toString(), "hpcplay.git")
                .exited(0);
        lab.share(folder.resolve("hpcplay.git"));
        lab.share(Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository")));
        lab.root(
                DESK,
                "! command -v java && apt-get update && apt-get install -y git && chown -R admin /srv/shared/* ~admin/.ssh");
        String key =
                type("mkdir .m2; ln -s /srv/shared/repository .m2; ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519; cat .ssh/id_ed25519.pub")
                        .strip();
        for (String node : NODES) {
            lab.root(node, "echo '" + key + "' >>~admin/.ssh/authorized_keys");
            lab.root(DESK, "echo " + lab.address(node) + " " + node + " >>/etc/hosts");
            type("ssh-keyscan " + node + " >>.ssh/known_hosts");
        }
    }

    @AfterEach
    void shutDown() {
        if (lab != null) lab.close();
    }

    @Test
    void theReadmeBuildsAClusterForTheEverydayCommands(
            @Example(page = "README.md", has = "lab/prepare") String install,
            @Example(page = "README.md", has = "hpcplay init") String build,
            @Example(page = "commands.md", has = "uname -r") String run,
            @Example(page = "commands.md", has = "--graph") String inventory,
            @Example(page = "commands.md", has = "hpcplay explain") String explain,
            @Example(page = "commands.md", has = "hpcplay doc") String doc,
            @Example(page = "output.md", has = "--report") String report,
            @Example(page = "output.md", has = "--output json") String json) {
        type("git clone -q $URL hpcplay; cd hpcplay\n" + install);
        type("mkdir site; cd site\n" + build);
        assertThat(lab.shell("node02", "srun -N3 hostname").succeeded().output().lines())
                .containsExactlyInAnyOrderElementsOf(NODES);

        assertThat(type("cd site\n" + run))
                .contains("node[01-03] (3)\n", "(3) would change", "package rsync", "ansible_kernel");
        assertThat(type("cd site\n" + inventory)).contains("|--@workers:", "\"hosts\": [");
        assertThat(type("cd site\n" + explain)).contains("cluster_name = \"cluster\"");
        assertThat(type(doc)).contains("Module lineinfile", "Role slurm_accounting", "slurm_partitions:");
        assertThat(type("cd site\n" + report + "\ngrep -h '<title>' plan.html run.html"))
                .contains("site.yml: dry run, ok", "site.yml: ok");
        assertThat(type("cd site\n" + json + "\ntail -n 1 events.jsonl"))
                .contains("\"event\":\"exit\"", "\"status\":0");
    }

    @Test
    void eachWayToInstallWorksAndTheFirstClusterRunsAJob(
            @Example(page = "install.md", has = "git clone") String clone,
            @Example(page = "install.md", has = "apt-get") String deb,
            @Example(page = "install.md", has = "tar -xzf") String tarball,
            @Example(page = "first-cluster.md", has = "hpcplay init") String init,
            @Example(page = "first-cluster.md", has = "--dry-run") String build) {
        assertThat(type(clone))
                .contains("(commit "
                        + type("git -C hpcplay rev-parse --short=12 HEAD").strip() + ")");
        assertThat(type("sudo rm /usr/local/bin/hpcplay; cd hpcplay\n" + deb + "\n" + tarball))
                .contains("Setting up hpcplay", "(commit ");
        assertThat(type("rm -r hpcplay/engine\n" + init)).contains("node[01-03] (3)", "\nroot\n");
        assertThat(type("cd mycluster\n" + build)).contains("+++ after: /etc/slurm/slurm.conf", "\nnode03\n");
    }

    private String type(String lines) {
        return lab.shell(DESK, "set -e; URL=file:///srv/shared/hpcplay.git\n" + lines)
                .succeeded()
                .output();
    }
}
