package hpcplay.module;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.host.system.BootId;
import hpcplay.lab.Cluster;
import hpcplay.lab.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The modules that change a system, run by the jar on a container with systemd and no Python. */
@Tag("lab")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SystemModulesIT {
    private static final String HOST = "node01";
    private static final Path FIXTURES = Path.of("src/test/resources/system").toAbsolutePath();
    private static final String SNAPSHOT = """
            find /etc /home /boot /opt /usr/sbin /var/lib/apt /var/lib/dpkg /var/cache/apt /var/log/apt -printf '%p %s %T@\\n' | sort
            systemctl show -p ActiveState,InvocationID munge apt-daily.timer
            cat /proc/sys/kernel/random/boot_id""";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    @BeforeAll
    static void boot() throws IOException {
        cluster = Cluster.up("system-modules", Cluster.DEBIAN_13, HOST);
        onHost(Files.readString(FIXTURES.resolve("prepare.sh")));
        // sudo notes its first use in the user's home, which must not count against a dry run.
        cluster.shell(HOST, "sudo true").succeeded();
    }

    @AfterAll
    static void shutDown() {
        cluster.close();
    }

    @Test
    @Order(1)
    void addsToAFreshHost() {
        converges("add.yml", 16);
        assertThat(onHost("id alice; getent shadow alice; stat -c '%U %a' /home/alice/.ssh/id_ed25519 /var/spool/news"))
                .contains("gid=4000(hpc)", "(render-farm)", "alice:!$6$salt$hash:", "alice 600", "news 700");
        assertThat(onHost("readlink /usr/sbin/policy-rc.d; ls /usr/sbin/policy*"))
                .isEqualTo("site-policy\n/usr/sbin/policy-rc.d\n");
        assertThat(onHost("systemctl is-active munge demo; cat /boot/grub/grub.cfg"))
                .contains(
                        "active\nactive\n",
                        "ro console=tty0 console=ttyS0 dyndbg=\"file quiet +p\" cgroup_enable=memory swapaccount=1");
    }

    @Test
    @Order(2)
    void altersAndRemoves() {
        converges("alter.yml", 11);
        assertThat(onHost("id alice; ls -A /home /opt/alice/.ssh; getent shadow alice"))
                .contains("uid=5000(alice) gid=4001(hpc) groups=4001(hpc)\n", "id_ed25519", "alice:$6$other$hash:")
                .doesNotContain("bob");
        assertThat(onHost("cat /boot/grub/grub.cfg"))
                .contains("ro console=ttyS0 dyndbg=\"file quiet +p\" swapaccount=1");
    }

    @Test
    void finishesAnInstallThatWasKilled() {
        String install = "apt: {deb: /opt/fragile.deb, policy_rc_d: 101}";
        onHost("touch /opt/kill-install");
        run(install).exited(2);
        assertThat(onHost("cat /usr/sbin/policy-rc.d")).contains("exit 101");

        assertThat(run("apt: {name: sudo}", install).succeeded().recap(HOST).changed())
                .isEqualTo(1);
        assertThat(onHost("readlink /usr/sbin/policy-rc.d; dpkg --audit")).isEqualTo("site-policy\n");
    }

    @Test
    void regeneratesAfterARunThatWasCut() {
        String task = "grub: {args: [nosmt]}";
        onHost("touch /opt/fail-grub");
        run(task).exited(2);
        assertThat(run(task, task).succeeded().recap(HOST).changed()).isEqualTo(1);
        assertThat(onHost("cat /boot/grub/grub.cfg")).contains(" nosmt");
    }

    @Test
    void aRollbackTakesKernelArgumentsBackAndRegenerates() {
        run("grub: {args: [mitigations=auto]}").succeeded();
        run("grub: {args: [mitigations=off]}").succeeded();
        cluster.hpcplay("rollback", "last", "--yes").succeeded();
        assertThat(onHost("cat /boot/grub/grub.cfg"))
                .contains(" mitigations=auto")
                .doesNotContain("mitigations=off");
    }

    @Test
    void aUnitThatWillNotStartShowsItsJournal() {
        assertThat(run("service: {name: broken, state: started}").exited(2).output())
                .contains("no licence server");
    }

    @Test
    void reboots() {
        String before = onHost("cat " + BootId.PATH);
        assertThat(play(playbook("reboot: {}"), "--check")
                        .succeeded()
                        .recap(HOST)
                        .changed())
                .isEqualTo(1);
        assertThat(onHost("cat " + BootId.PATH)).isEqualTo(before);
        run("reboot: {test_command: systemctl is-active multi-user.target}", "ping: {}")
                .succeeded();
        assertThat(onHost("cat " + BootId.PATH)).isNotEqualTo(before);
    }

    /** A dry run foresees each change and touches nothing, a real run makes them, and a second run makes none. */
    private static void converges(String name, int changes) {
        Path playbook = FIXTURES.resolve(name);
        String before = onHost(SNAPSHOT);
        Cluster.Run dry = play(playbook, "--check", "--diff").succeeded();
        assertThat(dry.output()).doesNotContain("$hash");
        assertThat(onHost(SNAPSHOT).lines())
                .containsExactlyElementsOf(before.lines().toList());
        assertChanged(dry, changes);
        assertChanged(
                play(playbook, "--save-scripts", folder + "/scripts-" + name).succeeded(), changes);
        Tools.assertShellcheckPasses(new Project(folder), "scripts-" + name + "/" + HOST + ".sh");
        assertChanged(play(playbook).succeeded(), 0);
    }

    private static void assertChanged(Cluster.Run run, int changes) {
        assertThat(run.recap(HOST).changed()).as(run.output()).isEqualTo(changes);
    }

    private static Cluster.Run run(String... tasks) {
        return play(playbook(tasks));
    }

    private static Path playbook(String... tasks) {
        String text = "- hosts: all\n  gather_facts: false\n  become: true\n  tasks:\n    - "
                + String.join("\n    - ", tasks);
        try {
            return Files.writeString(folder.resolve("site.yml"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Cluster.Run play(Path playbook, String... flags) {
        Stream<String> files = Stream.of(
                playbook.toString(), "-i", cluster.inventory(folder, "").toString());
        return cluster.hpcplay(Stream.concat(files, Stream.of(flags)).toArray(String[]::new));
    }

    private static String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }
}
