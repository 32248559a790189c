package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stored scripts, run through ClusterShell's gateways by the command in docs/performance.md. */
@Tag("lab")
class ClusterShellIT {
    private static final String CONVERGE = "../lab/converge/site.yml";
    private static final String LEAVES = "node004,node005,node006";

    /** node001 can name only the gateways, and each of those only its own leaves. */
    private static final String TREE = """
            - hosts: node001:node002:node003
              become: true
              vars:
                next: {node001: [node002, node003], node002: [node004, node005], node003: [node006]}
              tasks:
                - copy: {src: "{{ ansible_ssh_private_key_file }}", dest: /root/.ssh/id_ed25519, mode: "0600"}
                - copy:
                    dest: /root/.ssh/config
                    content: |
                      StrictHostKeyChecking accept-new
                      LogLevel ERROR
                      Port {{ ansible_port }}
                      {% for name in next[inventory_hostname] %}
                      Host {{ name }}
                      HostName {{ hostvars[name].ansible_host }}
                      {% endfor %}
            - hosts: node001
              become: true
              tasks:
                - copy: {src: "{{ out }}/scripts", dest: /root/}
                - copy:
                    dest: /etc/clustershell/topology.conf
                    content: |
                      [routes]
                      node001: node[002-003]
                      node002: node[004-005]
                      node003: node006
                - {command: ssh node004 true, register: direct, failed_when: direct.rc != 255}
                - shell: {cmd: "{{ lookup('file', 'command') }}", chdir: /root}
                - copy: {content: altered, dest: /etc/motd}
                  delegate_to: node006
                - shell: {cmd: "{{ lookup('file', 'command') }}", chdir: /root}
                  register: refused
                  failed_when: refused.rc == 0 or 'node006' not in refused.stderr
                - copy: {content: "Welcome to node006\\n", dest: /etc/motd}
                  delegate_to: node006
            """;

    @Test
    void scriptsOfADryRunConvergeHostsBehindGateways(@TempDir Path folder) {
        Matcher command = Pattern.compile("(?s)```sh\n(tar [^`]*clush[^`]*)```")
                .matcher(SourceFiles.read(Path.of("../docs/performance.md")));
        assertThat(command.find()).isTrue();
        try (Fleet fleet = Fleet.up("clush-test", 6)) {
            Project project = new Project(folder)
                    .write("hosts", SourceFiles.read(fleet.inventory()))
                    .write("command", command.group(1).replace("node[001-500]", LEAVES));
            String hosts = fleet.inventory().toString();
            String scripts = project.path("scripts").toString();
            Project.hpcplay(CONVERGE, "-i", hosts, "-l", LEAVES, "--check", "--save-scripts", scripts)
                    .exited(0);

            project.play(TREE).exited(0);

            Project.Ran after =
                    Project.hpcplay(CONVERGE, "-i", hosts, "-l", LEAVES).exited(0);
            for (String leaf : LEAVES.split(",", -1))
                assertThat(after.recap(leaf)).isEqualTo("ok=22");
        }
    }
}
