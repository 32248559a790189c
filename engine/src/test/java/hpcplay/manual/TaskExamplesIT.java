package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Examples of tasks, connections and the command line, which need a host but no Slurm. */
@Tag("lab")
@Tag("slow")
class TaskExamplesIT {
    private static final String HOST = "node01";
    private static final String SITE = "hpcplay site.yml -i hosts";

    private static Desk desk;

    @BeforeAll
    static void boot(@TempDir Path folder) {
        desk = Desk.up("manual-tasks", folder, HOST, "gate");
        desk.install(HOST, "curl ca-certificates python3 clustershell mariadb-server");
    }

    @BeforeEach
    void startAfresh() {
        desk.sh("rm -rf group_vars ansible.cfg").succeeded();
        desk.describe("[head]\nnode01\n[workers]\nnode01\n", "");
    }

    @AfterAll
    static void shutDown() {
        desk.close();
    }

    private static void playbook(String name, String tasks) {
        desk.project().write(name, "- hosts: node01\n  become: true\n  tasks:\n" + tasks.indent(2));
    }

    private static String run(String tasks) {
        playbook("site.yml", tasks);
        return desk.quietly(SITE);
    }

    @Test
    void aValidatedFile(@Example(page = "modules-files.md", has = "visudo") String task) {
        run(task);
        assertThat(desk.root(HOST, "useradd -U hpc; : >/usr/bin/scontrol; sudo -l -U hpc"))
                .contains("(root) NOPASSWD: /usr/bin/scontrol");
    }

    @Test
    void aLock(@Example(page = "faults.md", has = "run_lock") String task) {
        playbook("second.yml", task);
        String second = """
                - {command: hpcplay second.yml -i hosts, delegate_to: localhost, become: false, register: second, failed_when: false}
                - debug: var=second.stdout
                """;
        assertThat(run(task + second)).contains("another run is at work here", "/run/my-playbook.lock");
        desk.quietly("hpcplay second.yml -i hosts");
    }

    @Test
    void aLongTask(@Example(page = "playbooks.md", has = "async_status") String tasks) {
        desk.put(HOST, "/usr/local/bin/make", "#!/bin/sh\ntouch \"/root/$1\"\n");
        run(tasks);
        desk.root(HOST, "test -e /root/world");
    }

    /** A container may load no module, so a script notes what it is asked for. */
    @Test
    void aKernelModule(@Example(page = "modules-settings.md", has = "modprobe") String task) {
        desk.put(HOST, "/usr/local/sbin/lsmod", "#!/bin/sh\necho Module Size Used by\n");
        desk.put(HOST, "/usr/local/sbin/modprobe", "#!/bin/sh\necho \"asked $*\" >>/root/loaded\n");
        desk.root(HOST, "mkdir -p /etc/modprobe.d /etc/modules-load.d");
        run(task);
        assertThat(desk.root(HOST, "cat /root/loaded /etc/modules-load.d/nvidia.conf /etc/modprobe.d/nvidia.conf")
                        .lines())
                .containsSubsequence(
                        "asked nvidia NVreg_EnableGpuFirmware=0", "nvidia", "options nvidia NVreg_EnableGpuFirmware=0");
    }

    /** A container has no boot loader, so a script stands in for update-grub. */
    @Test
    void kernelArgumentsAndTheReboot(@Example(page = "modules-system.md", has = "grub:") String tasks) {
        desk.put(HOST, "/usr/sbin/update-grub", """
                #!/bin/sh -e
                for file in /etc/default/grub.d/*.cfg; do . "$file"; done
                printf '### BEGIN /etc/grub.d/10_linux ###\\n linux /vmlinuz %s %s\\n### END /etc/grub.d/10_linux ###\\n' \\
                  "$GRUB_CMDLINE_LINUX" "$GRUB_CMDLINE_LINUX_DEFAULT" >/boot/grub/grub.cfg
                """);
        desk.root(HOST, "mkdir -p /boot/grub; touch /etc/default/grub /run/before-reboot");
        run(tasks);
        assertThat(desk.root(HOST, "test ! -e /run/before-reboot; cat /boot/grub/grub.cfg"))
                .contains("cgroup_enable=memory swapaccount=1");
    }

    /** The host serves example.org to itself. */
    @Test
    void aCheckedDownload(@Example(page = "modules-transfer.md", has = "get_url") String task) {
        desk.root(HOST, """
                mkdir -p /srv/www /opt/src; cd /srv/www
                echo tool >tool-1.2.tar.gz; sha256sum tool-1.2.tar.gz >SHA256SUMS
                openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -keyout key -out certificate
                cp certificate /usr/local/share/ca-certificates/lab.crt; update-ca-certificates
                echo 127.0.0.1 example.org >>/etc/hosts
                systemd-run --same-dir openssl s_server -WWW -accept 443 -key key -cert certificate
                curl -sS --retry 20 --retry-delay 1 --retry-connrefused https://example.org/SHA256SUMS""");
        run(task);
        assertThat(desk.root(HOST, "cat /opt/src/tool-1.2.tar.gz")).isEqualTo("tool");
    }

    @Test
    void aReplica(@Example(page = "modules-databases.md", has = "changeprimary") String tasks) {
        desk.root(HOST, "systemctl start mariadb");
        desk.project().write("group_vars/all.yml", "copier_password: copies");
        run(tasks);
        assertThat(desk.root(HOST, "mariadb -Ee 'show replica status'"))
                .contains("Master_Host: db1", "Master_User: copier", "Slave_SQL_Running: Yes");
        desk.sh(SITE).changedNothing();
    }

    @Test
    void clusterShellReadsTheRoutes(@Example(page = "performance.md", has = "[routes]") String routes) {
        desk.put(HOST, "/root/topology.conf", routes);
        String tree = "from ClusterShell.Topology import *; print(TopologyParser('/root/topology.conf').tree('admin'))";
        assertThat(desk.root(HOST, Shell.of("python3", "-c", tree).text()))
                .containsSubsequence("admin", "gateway1", "node[001-250]", "gateway2", "node[251-500]");
    }

    @Test
    void jumpHosts(
            @Example(page = "connections.md", has = "-J") String inventory,
            @Example(page = "network.md", has = "[workers:vars]") String variables) {
        playbook(
                "site.yml",
                "- {shell: echo from $SSH_CLIENT, become: false, register: login}\n- debug: var=login.stdout");
        for (String hosts : List.of(inventory, "[workers]\nnode01\n" + variables)) {
            assertThat(desk.describe(hosts, "").quietly(SITE))
                    .contains("from " + desk.hosts().address("gate") + " ");
        }
    }

    @Test
    void settings(@Example(page = "configuration.md", has = "[defaults]") String settings) {
        desk.project()
                .write("ansible.cfg", settings)
                .write("../.vault-key", "open sesame")
                .write("inventories/production", HOST)
                .write("group_vars/all.yml", "wanted: admin as root")
                .write("site.yml", """
                        - hosts: all
                          tasks:
                            - {shell: echo $SUDO_USER as $USER, register: who}
                            - assert: {that: who.stdout == wanted}
                        """);
        assertThat(desk.quietly("hpcplay vault encrypt group_vars/all.yml; hpcplay site.yml"))
                .containsPattern("node01 +: ok=3 ");
        assertThat(desk.project().read("group_vars/all.yml")).startsWith("$ANSIBLE_VAULT");
    }

    /** Each answer is typed once its question is on the terminal. */
    @Test
    void theVault(@Example(page = "vault.md", has = "vault create") String commands) {
        playbook("site.yml", "- copy: {content: '{{ edited }} {{ determined_db_password }}', dest: /root/secrets}");
        desk.program("editor", "echo 'edited: written' >\"$1\"");
        desk.project().write("commands", commands).write("terminal", "");
        desk.sh("""
                questions=0
                for answer in sesame sesame sesame sesame typed sesame; do
                  questions=$((questions + 1))
                  timeout 100 sh -c "until [ \\$(grep -cE '(password|encrypt):' terminal) = $questions ]; do sleep 0.1; done"
                  sleep 0.5; echo $answer
                done | EDITOR=editor timeout 200 script -qefc 'sh -e commands' terminal""").succeeded();
        assertThat(desk.root(HOST, "cat /root/secrets")).isEqualTo("written typed");
    }

    @Test
    void dryRunsStoredScriptsAndRollback(
            @Example(page = "history.md", has = "--detailed-exit-code") String dryRuns,
            @Example(page = "history.md", has = "DIR/rerun.sh") String reruns,
            @Example(page = "history.md", has = "rollback last") String rollback) {
        playbook("site.yml", "- copy: {content: \"first\\n\", dest: /root/version}");
        playbook("upgrade.yml", "- copy: {content: \"second\\n\", dest: /root/version}");
        assertThat(desk.sh(dryRuns).exited(3).output()).contains("+first");
        desk.quietly(SITE + " --save-scripts DIR");
        desk.quietly(reruns);
        assertThat(desk.root(HOST, "cat /root/version")).isEqualTo("second");
        desk.quietly(rollback);
        assertThat(desk.root(HOST, "cat /root/version")).isEqualTo("first");
    }

    /** The account's login shell keeps what it is sent. */
    @Test
    void aRequest(@Example(page = "shell-protocol.md", has = "hpcplay_begin") String request) {
        desk.put(HOST, "/usr/local/bin/tap", "#!/bin/bash\nexec /bin/sh \"$@\" < <(tee -a ~/sent)\n");
        desk.root(HOST, "useradd -m -s /usr/local/bin/tap tapped; cp -r ~admin/.ssh ~tapped");
        desk.project().write("site.yml", "- {hosts: node01, gather_facts: false, tasks: [raw: ':']}");
        desk.quietly(SITE + " -u tapped");
        assertThat(desk.root(HOST, "cat ~tapped/sent")).containsSubsequence(request.split("SCRIPT", -1));
    }
}
