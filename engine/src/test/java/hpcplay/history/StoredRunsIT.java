package hpcplay.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.Fleet;
import hpcplay.lab.Tools;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts and rollback on real hosts. */
@Tag("lab")
class StoredRunsIT {
    private static final String CONVERGE = "../lab/converge/site.yml";
    private static final String STATE =
            "cat /etc/lab/*; stat -c '%n %U:%G %a %N' /etc/lab/*; for unit in one two; do systemctl is-active $unit; systemctl is-enabled $unit; done; true";

    @TempDir
    Path folder;

    @Test
    void theWorkloadsDryRunMatchesItsRunAndItsScriptsLeaveNothingToDo() {
        Project project = new Project(folder);
        project.program(
                        "cp",
                        "-r",
                        Path.of(CONVERGE).toAbsolutePath().getParent().toString(),
                        "workload")
                .exited(0);
        String playbook = project.path("workload/site.yml").toString();
        try (Fleet fleet = Fleet.up("scripts-test", 2)) {
            String hosts = fleet.inventory().toString();
            Project.Ran dry =
                    Project.hpcplay(playbook, "-i", hosts, "--dry-run").exited(0);
            Project.Ran real = Project.hpcplay(playbook, "-i", hosts, "--save-scripts", folder + "/saved")
                    .exited(0);
            assertThat(verdicts(dry)).isEqualTo(verdicts(real));
            assertThat(real.recap("node002")).isEqualTo("ok=23 changed=18");
        }
        Tools.assertShellcheckPasses(project, "saved/node001.sh");
        try (Fleet fleet = Fleet.up("scripts-test", 2)) {
            assertThat(script(project, fleet, 1, "node002").exited(1).err())
                    .contains("the script for node002, not for node001");
            script(project, fleet, 1, "node001").exited(0);
            script(project, fleet, 2, "node002").exited(0);
            assertThat(script(project, fleet, 2, "node002").exited(0).err()).doesNotContain("changed");
            Project.hpcplay(playbook, "-i", fleet.inventory().toString(), "--detailed-exit-code")
                    .exited(0);
        }
    }

    private static List<String> verdicts(Project.Ran ran) {
        return ran.out()
                .lines()
                .filter(line -> line.matches("(TASK|RUNNING|ok|changed|may change|skipping)\\b.*"))
                .toList();
    }

    private static Project.Ran script(Project project, Fleet fleet, int host, String name) {
        Shell ssh = Shell.of(
                        "ssh",
                        "-F",
                        "none",
                        "-oBatchMode=yes",
                        "-oUserKnownHostsFile=" + fleet.knownHosts(),
                        "-i",
                        fleet.key().toString())
                .arg("-p" + fleet.port())
                .arg("root@" + fleet.address(host))
                .arg("sh");
        return project.program(
                "sh", "-c", Shell.script("{} <{}", ssh, "saved/" + name + ".sh").text());
    }

    @Test
    void servicesOwnersPackagesAndOtherAccountsInScriptsAndRollback() {
        Project project = new Project(folder).write("site.yml", """
                - hosts: all
                  become: true
                  tasks:
                    - apt: {name: acl}
                    - user: {name: bo}
                    - {copy: {dest: ~/own, content: "bo's\\n"}, become_user: bo}
                    - {lineinfile: {path: /etc/lab/edited, line: new, owner: bo, mode: "0640"}, notify: Restart}
                    - copy: {dest: /etc/lab/made, content: made}
                    - file: {path: /etc/lab/removed, state: absent}
                    - file: {path: /etc/lab/link, src: made, state: link}
                    - service: {name: one, state: started, enabled: true}
                    - service: {name: two, state: stopped, enabled: false}
                  handlers:
                    - {name: Restart, service: {name: three, state: restarted}}
                """);
        String prepare = """
                mkdir /etc/lab; cd /etc/lab; echo old >edited; echo gone >removed; chown daemon:adm removed; chmod 4750 removed; ln -s edited link
                for unit in one two three; do
                  printf '[Service]\\nExecStartPre=cp /etc/lab/edited /run/%s\\nExecStart=sleep infinity\\n[Install]\\nWantedBy=multi-user.target\\n' $unit >/etc/systemd/system/$unit.service
                done
                systemctl enable --now two three""";
        String after;
        try (Cluster lab = Cluster.up("rollback-test", Cluster.DEBIAN_13, "node01")) {
            lab.shellAsRoot("node01", prepare).succeeded();
            String before = lab.shellAsRoot("node01", STATE).output();
            String[] run = {
                project.path("site.yml").toString(),
                "-i",
                lab.inventory(folder, "").toString()
            };
            assertThat(lab.hpcplay(run[0], run[1], run[2], "--dry-run")
                            .succeeded()
                            .output())
                    .contains("known after apply: the account that it runs as");
            lab.hpcplay(run[0], run[1], run[2], "--save-scripts", folder + "/saved")
                    .succeeded();
            after = lab.shellAsRoot("node01", STATE).output();
            assertThat(lab.hpcplay("show", "last").succeeded().output()).containsPattern("(?m)^acl 2\\S+ +node01");

            assertThat(lab.hpcplay("rollback", "last", "--yes").succeeded().output())
                    .contains("'user' cannot be undone", "'apt' cannot be undone");
            assertThat(lab.shellAsRoot("node01", STATE).output())
                    .isEqualTo(before)
                    .isNotEqualTo(after);
            assertThat(lab.shellAsRoot("node01", "cat /run/three; ls /home/bo").output())
                    .isEqualTo("old\n");
        }
        Tools.assertShellcheckPasses(project, "saved/node01.sh");
        try (Cluster lab = Cluster.up("rollback-test", Cluster.DEBIAN_13, "node01")) {
            lab.shellAsRoot("node01", prepare).succeeded();
            lab.shellAsRoot("node01", project.read("saved/node01.sh")).succeeded();
            assertThat(lab.shellAsRoot("node01", STATE).output()).isEqualTo(after);
            assertThat(lab.shellAsRoot("node01", "cat /run/three; stat -c %U /home/bo/own")
                            .output())
                    .isEqualTo("old\nnew\nbo\n");
            assertThat(lab.shellAsRoot("node01", project.read("saved/node01.sh"))
                            .succeeded()
                            .output())
                    .doesNotContain("changed");
        }
    }
}
