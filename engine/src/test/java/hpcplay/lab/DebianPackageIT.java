package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the .deb on a bare Debian 12 host, whose Java is 17, and builds a cluster from there as an ordinary user. */
@Tag("lab")
@Tag("slow")
class DebianPackageIT {
    @TempDir
    Path folder;

    @Test
    void aBareHostBuildsACluster() throws IOException {
        Path packages = Files.createDirectory(folder.resolve("packages"));
        try (Stream<Path> built = Files.list(Path.of("target"))) {
            Path deb = built.filter(file -> file.toString().endsWith(".deb"))
                    .findFirst()
                    .orElseThrow();
            Files.copy(deb, packages.resolve("hpcplay.deb"));
        }
        try (Cluster lab = Cluster.up("deb", Cluster.DEBIAN_12, "desk", "node01", "node02")) {
            lab.share(packages);
            lab.shellAsRoot(
                            "desk",
                            "! command -v java && apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y /srv/shared/packages/hpcplay.deb")
                    .succeeded();
            assertThat(lab.shell("desk", "java -version; command -v javac mvn python3; true")
                            .output())
                    .contains("version \"17.")
                    .doesNotContain("/bin/");
            letDeskLogIn(lab);

            String init = "hpcplay init cluster --head node01 --workers node01=%s,node02=%s"
                    .formatted(lab.address("node01"), lab.address("node02"));
            lab.shell("desk", init + " && cd cluster && hpcplay site.yml -i hosts")
                    .succeeded();
            assertThat(lab.shell("node02", "srun -N2 --immediate=30 hostname")
                            .succeeded()
                            .output()
                            .lines())
                    .containsExactlyInAnyOrder("node01", "node02");
            lab.shell("desk", "cd cluster && hpcplay site.yml -i hosts").changedNothing();
            assertThat(lab.shell("desk", "cd cluster && hpcplay run workers -i hosts -- systemctl is-active slurmd")
                            .succeeded()
                            .output())
                    .contains("node[01-02] (2)", "active");

            lab.shellAsRoot(
                            "desk",
                            "dpkg --verify hpcplay && apt-get purge -y hpcplay && ! ls -d /usr/share/hpcplay /usr/bin/hpcplay")
                    .succeeded();
        }
    }

    private static void letDeskLogIn(Cluster lab) {
        String key = lab.shell(
                        "desk",
                        "sudo chown -R admin ~/.ssh && ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519 && cat ~/.ssh/id_ed25519.pub")
                .succeeded()
                .output()
                .strip();
        for (String node : List.of("node01", "node02")) {
            lab.shellAsRoot(node, "echo '" + key + "' >>/home/admin/.ssh/authorized_keys")
                    .succeeded();
            lab.shell("desk", "ssh-keyscan " + lab.address(node) + " >>~/.ssh/known_hosts")
                    .succeeded();
        }
    }
}
