package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site's ansible.cfg decides how real hosts are reached, and at what pace. */
@Tag("lab")
@Tag("slow")
class ConfiguredRunIT {
    @Test
    void theFileGivesInventoryLoginSudoAndStrategy(@TempDir Path folder) {
        try (Cluster lab = Cluster.up("configured", Cluster.DEBIAN_13, "node01", "node02")) {
            Project project = new Project(folder)
                    .write("ssh_config", lab.sshDefaults().replace("User admin", "User nobody"))
                    .write("inventory/a", "node01 ansible_host=" + lab.address("node01"))
                    .write("inventory/b", "node02 ansible_host=" + lab.address("node02"))
                    .write("ansible.cfg", """
                            [defaults]
                            inventory = inventory
                            remote_user = admin
                            strategy = free
                            [privilege_escalation]
                            become = true
                            [ssh_connection]
                            ssh_args = -F %s/ssh_config
                            """.formatted(folder))
                    // node01 gets past the first task only if node02 does not wait for it.
                    .write("site.yml", """
                            - hosts: all
                              tasks:
                                - wait_for: {path: /srv/shared/node02, timeout: 60}
                                  when: inventory_hostname == 'node01'
                                - shell: echo "$SUDO_USER $(id -un)" >/srv/shared/{{ inventory_hostname }}
                            """);

            String jar = Cluster.ROOT.resolve("engine/target/hpcplay.jar").toString();
            lab.run(
                            "env",
                            "-C",
                            folder.toString(),
                            "java",
                            "-jar",
                            jar,
                            project.path("site.yml").toString())
                    .succeeded();

            assertThat(lab.shell("node01", "cat /srv/shared/node0?").output().lines())
                    .containsExactly("admin root", "admin root");
        }
    }
}
