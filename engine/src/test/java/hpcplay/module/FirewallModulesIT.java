package hpcplay.module;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Bridge;
import hpcplay.lab.Cluster;
import hpcplay.lab.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** sysctl, ufw, firewalld and the cluster's rules with their way back, on one container. */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FirewallModulesIT {
    private static final String HOST = "node01";
    private static final Bridge BRIDGE = new Bridge("firewall-modules");
    private static final Path FIXTURES = Path.of("src/test/resources/firewall").toAbsolutePath();
    private static final String FILES =
            "find /etc/sysctl.d /etc/ufw /etc/default /etc/firewalld -type f -exec cksum {} + | sort";
    private static final String LOCKED_OUT = "With the new rules a new login failed";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    @BeforeAll
    static void boot() {
        cluster = Cluster.up(BRIDGE.labName(), Cluster.DEBIAN_13, HOST);
        onHost("""
                printf '#!/bin/sh\\nexit 101\\n' >/usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d
                apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ufw firewalld &&
                systemctl disable firewalld""");
    }

    @AfterAll
    static void shutDown() {
        cluster.close();
    }

    @Test
    @Order(1)
    void sysctlKeepsOnlyWhatTheKernelTakes() {
        assertThat(play("sysctl.yml").exited(2).output()).contains("net.core.somaxconn");
        onHost("test ! -e /etc/sysctl.d/90-site.conf");
        // A container cannot write /proc/sys, so a file stands in for the kernel behind the real sysctl.
        onHost("""
                mount -t tmpfs none /proc/sys/net/core && echo 4096 >/proc/sys/net/core/somaxconn
                printf '# old\\nnet.core.left_behind = 1\\n' >/etc/sysctl.d/80-old.conf""");
        String state = "sysctl -n net.core.somaxconn; cat /etc/sysctl.d/[89]0-*";
        String run = converges("sysctl.yml", 2, state);
        assertThat(onHost(state)).isEqualTo("8192\n# old\nnet.core.somaxconn=8192\n");
        cluster.hpcplay("rollback", run, "--yes").succeeded();
        assertThat(onHost(state)).isEqualTo("4096\n# old\nnet.core.left_behind = 1\n");
    }

    @Test
    @Order(2)
    void ufwFiltersAndRollsBack() {
        String run = converges("ufw.yml", 7, "ufw status verbose");
        assertThat(onHost("ufw status numbered").replaceAll(" +", " "))
                .contains("[ 1] 7005/tcp on eth0 REJECT IN", "[ 3] WWW Full", "# our own; $(id)", "[ 5] 10.1.0.0/16");
        assertThat(List.of(reaches(7000), reaches(7011))).containsExactly(true, false);
        cluster.hpcplay("rollback", run, "--yes").succeeded();
        assertThat(onHost("ufw status; ufw show added; cat /etc/ufw/ufw.conf"))
                .contains("inactive", "(None)", "LOGLEVEL=low");
    }

    @Test
    @Order(3)
    void rulesThatLockUsOutAreTakenBackAtOnce() {
        String before = onHost(FILES);
        assertThat(rules("ufw", 8000).exited(2).output()).contains(LOCKED_OUT, "let 198.18.0.1 reach port 22");
        assertThat(onHost(FILES)).isEqualTo(before);
        assertThat(onHost("ufw status; systemctl list-timers 'hpcplay*'")).contains("inactive", "0 timers");
    }

    @Test
    @Order(4)
    void rulesThatCutTheConnectionTooAreTakenBackByTheTimer() {
        onHost("sed -i 's/^# End required lines/-A ufw-before-input -s 198.18.0.1 -j DROP/' /etc/ufw/before.rules");
        String before = onHost(FILES);
        String impatient = "{seconds: 15, ansible_ssh_extra_args: -o ServerAliveInterval=1}";
        assertThat(rules("ufw", 8000, "-e", impatient).recap(HOST).unreachable())
                .isOne();
        assertThat(IntStream.range(0, 30).anyMatch(attempt -> reaches(22))).isTrue();
        onHost("while systemctl is-active --quiet hpcplay-firewall-undo.service; do sleep 0.2; done");
        assertThat(onHost(FILES)).isEqualTo(before);
        onHost("sed -i /198.18.0.1/d /etc/ufw/before.rules");
    }

    @Test
    @Order(5)
    void ufwTakesTheRulesOf500NodesBesideTheSitesOwn() {
        onHost("ufw allow 22/tcp && ufw deny 8001/tcp");
        String first = id(rules("ufw", 8000).succeeded());
        assertThat(onHost("iptables -S hpcplay-workers | grep -c ACCEPT; iptables -S ufw-after-forward"))
                .contains("500\n", "-j hpcplay-cluster");
        assertThat(List.of(reaches(8000), reaches(8002))).containsExactly(true, false);
        String second =
                id(rules("ufw", 8001, "--save-scripts", folder + "/rules").succeeded());
        Tools.assertShellcheckPasses(new Project(folder), "rules/" + HOST + ".sh");
        assertThat(List.of(reaches(8000), reaches(8001))).containsExactly(false, false);
        cluster.hpcplay("rollback", second, "--yes").succeeded();
        assertThat(reaches(8000)).isTrue();
        cluster.hpcplay("rollback", first, "--yes").succeeded();
        assertThat(onHost("ufw status; cat /etc/ufw/after.rules"))
                .contains("inactive")
                .doesNotContain("hpcplay");
    }

    @Test
    @Order(6)
    void firewalldFiltersAndRollsBack() {
        onHost("systemctl reload dbus && systemctl start firewalld");
        String state = "firewall-cmd --list-all; firewall-cmd --permanent --list-all-zones";
        String before = onHost(state);
        String run = converges("firewalld.yml", 9, state);
        assertThat(List.of(reaches(7000), reaches(7005), reaches(7011))).containsExactly(true, false, false);
        assertThat(onHost(state)).contains("sources: 10.1.0.0/16", "port=80:proto=tcp:toport=8080", "\nlab\n");
        assertThat(cluster.hpcplay("rollback", run, "--yes").succeeded().output())
                .contains("add target");
        onHost("firewall-cmd --permanent --zone=work --set-target=default");
        assertThat(onHost(state)).isEqualTo(before);
    }

    @Test
    @Order(7)
    void firewalldTakesThemTooAndKeepsAWayInThatWasNotPermanent() {
        onHost("firewall-cmd --permanent --remove-service=ssh");
        assertThat(rules("firewalld", 8000).exited(2).output()).contains(LOCKED_OUT);
        onHost("test ! -e /etc/firewalld/policies/hpcplay.xml && firewall-cmd --permanent --add-service=ssh");
        rules("firewalld", 8000).succeeded();
        assertThat(onHost("nft list set inet firewalld hpcplay-workers; firewall-cmd --get-policies"))
                .contains("10.0.1.2,", "10.0.5.200", "hpcplay-routed");
        assertThat(List.of(reaches(8000), reaches(8001))).containsExactly(true, false);
        assertChanged(rules("firewalld", 8000), 0);
    }

    /** Returns the id of the run that made the changes. */
    private static String converges(String playbook, int changes, String state) {
        String before = onHost(state + "; " + FILES);
        assertChanged(play(playbook, "--dry-run"), changes);
        assertThat(onHost(state + "; " + FILES)).isEqualTo(before);
        Cluster.Run run = play(playbook, "--save-scripts", folder + "/" + playbook);
        assertChanged(run, changes);
        Tools.assertShellcheckPasses(new Project(folder), playbook + "/" + HOST + ".sh");
        assertChanged(play(playbook), 0);
        return id(run);
    }

    private static String id(Cluster.Run run) {
        return run.output().replaceFirst("(?s).*Recorded as run (\\S+).*", "$1");
    }

    private static void assertChanged(Cluster.Run run, int changes) {
        assertThat(run.succeeded().recap(HOST).changed()).as(run.output()).isEqualTo(changes);
    }

    private static Cluster.Run rules(String backEnd, int port, String... flags) {
        Stream<String> variables = Stream.of("-e", "back_end=" + backEnd + " port=" + port + " ansible_timeout=3");
        return play("rules.yml", Stream.concat(variables, Stream.of(flags)).toArray(String[]::new));
    }

    private static Cluster.Run play(String playbook, String... flags) {
        Stream<String> files = Stream.of(
                FIXTURES.resolve(playbook).toString(),
                "-i",
                cluster.inventory(folder, "").toString());
        return cluster.hpcplay(Stream.concat(files, Stream.of(flags)).toArray(String[]::new));
    }

    private static boolean reaches(int port) {
        return BRIDGE.reaches(cluster.address(HOST), port);
    }

    private static String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }
}
