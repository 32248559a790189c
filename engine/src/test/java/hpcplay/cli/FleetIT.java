package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Fleet;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole playbooks over real sshd. */
@Tag("lab")
class FleetIT {
    private static final String CONVERGE = "../lab/converge/site.yml";

    @TempDir
    Path folder;

    /** The counts are those of ansible-core 2.19 on the same hosts. */
    @Test
    void theWorkloadConvergesWithAnsiblesCounts() {
        try (Fleet fleet = Fleet.up("converge-test", 2)) {
            String hosts = fleet.inventory().toString();
            assertThat(Project.hpcplay(CONVERGE, "-i", hosts, "--check", "--diff")
                            .exited(0)
                            .out())
                    .contains("+NodeName=node002");
            assertThat(Project.hpcplay(CONVERGE, "-i", hosts).exited(0).recap("node002"))
                    .isEqualTo("ok=23 changed=18");
            Project.Ran again =
                    Project.hpcplay(CONVERGE, "-i", hosts, "--profile").exited(0);
            assertThat(again.recap("node002")).isEqualTo("ok=22");
            // Five round trips, and one ping if the machine is so busy that a shell idles.
            assertThat(again.out()).containsPattern(" 2 +[56]\\.\\d +\\S+  \\(all tasks\\)");
            assertThat(Project.hpcplay(CONVERGE, "-i", hosts, "--check")
                            .exited(0)
                            .recap("node002"))
                    .isEqualTo("ok=22");
        }
    }

    @Test
    void aFailedOrUnreachableHostDoesNotStopTheOthers() {
        try (Fleet fleet = Fleet.up("partial-test", 2)) {
            // The fleet has no third host, so nothing listens at this address.
            String hosts =
                    "[nodes]\ngone ansible_host=" + fleet.address(3) + "\n" + SourceFiles.read(fleet.inventory());
            Project.Ran ran = new Project(folder).write("hosts", hosts).play("""
                    - hosts: nodes
                      tasks:
                        - command: test {{ ansible_hostname }} != node001
                    - hosts: nodes
                      tasks:
                        - {command: id -un, become: true, become_user: daemon, register: me}
                        - {command: hostname, delegate_to: node001, register: other}
                        - assert: {that: ["me.stdout == 'daemon'", "other.stdout == 'node001'", "ansible_user_id == 'admin'"]}
                    """);
            assertThat(ran.exited(4).recap("gone")).isEqualTo("unreachable=1");
            assertThat(ran.recap("node001")).isEqualTo("ok=1 failed=1");
            assertThat(ran.recap("node002")).isEqualTo("ok=6 changed=3");
        }
    }

    @Test
    void passwordsForSshAndSudoComeFromVariablesOrFilesAndAreNotShown() {
        try (Fleet fleet = Fleet.up("password-test", 1)) {
            Project project = new Project(folder)
                    .write("hosts", SourceFiles.read(fleet.inventory()))
                    .write("password", "marker word\n");
            project.play("""
                    - hosts: nodes
                      become: true
                      tasks:
                        - shell: useradd -m -G sudo bo && echo 'bo:marker word' | chpasswd
                    """).exited(0);
            String asRoot = "- {hosts: nodes, become: true, tasks: [assert: {that: ansible_user_id == 'root'}]}";
            String file = project.path("password").toString();
            String options = "ansible_user=bo ansible_ssh_extra_args=-oPubkeyAuthentication=no";
            Project.Ran fromFiles = project.play(
                    asRoot, "-vv", "-e", options, "--connection-password-file", file, "--become-password-file", file);
            assertThat(fromFiles.exited(0).all()).doesNotContain("marker");

            project.write(
                    "host_vars/node001.yml",
                    "ansible_password: marker word\nansible_become_password: '{{ ansible_password }}'\n");
            assertThat(project.play(asRoot, "-vv", "-e", options).exited(0).all())
                    .doesNotContain("marker");
        }
    }
}
