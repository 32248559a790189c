package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One cluster behind a bastion, which first gets mail and then a firewall. */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NetworkSiteIT {
    private static final String PORTS = "22 25 2222 3000 6817 6818 7000 8000 9090 9100 40000 62000";

    private static final String BEHIND = """
            [head]
            head
            [workers]
            w[1:2]
            [all:vars]
            slurm_mail_relay=198.18.0.11:2525
            slurm_mail_domain=example.org
            """;

    /** head and w2 get firewalld. gate has ufw already, and w1 gets it. */
    private static final String FILTERED = BEHIND + """
            cluster_firewall=true
            [login]
            gate firewall_ports="[{'port': 2525, 'from': 'head'}]"
            [monitoring]
            head firewall_back_end=firewalld firewall_ports="[8000, {'port': 3000, 'from': '198.18.0.77'}]"
            [behind]
            head
            w1
            w2 firewall_back_end=firewalld
            [behind:vars]
            ansible_ssh_common_args='-J gate'
            """;

    @TempDir
    static Path folder;

    private static BastionLab lab;

    @BeforeAll
    static void boot() throws IOException {
        lab = BastionLab.up("network-site", Cluster.DEBIAN_13, folder);
        lab.configureSsh("Host head w1 w2\n  ProxyJump gate");
        String install = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ";
        lab.root(
                "gate",
                install + "python3-aiosmtpd ufw && ufw allow 7000/tcp &&"
                        + " systemd-run python3 -m aiosmtpd -n -l 0.0.0.0:2525 -c aiosmtpd.handlers.Mailbox /srv/mail");
        lab.root("head", install + "msmtp-mta && printf 'account default\\nhost elsewhere\\n' >/etc/msmtprc");
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void aDryRunShowsThePortsOfEachKindOfNode() throws IOException {
        String servers = "cluster_firewall=true\n[storage]\nw1\n[accounting]\nhead\n";
        String settings = "{cluster_shares: [], slurm_conf: {slurmdPort: 7818, SlurmctldPort: 7810-7817}}";
        assertThat(lab.site(BEHIND + servers, "--dry-run", "-e", settings)
                        .succeeded()
                        .output())
                .contains(
                        "-p tcp --dport 2049 -j hpcplay-storage_network",
                        "-p tcp --dport 6819 -j hpcplay-cluster",
                        "-p udp --dport 123 -j hpcplay-cluster",
                        "-p tcp --dport 7810:7817 -j hpcplay-cluster",
                        "-p tcp --dport 7818 -j hpcplay-head")
                .doesNotContain("--dport 6818");
        lab.root("head", "test ! -e /etc/ufw/after.rules && test ! -e /usr/local/sbin/slurm-mail");
    }

    @Test
    @Order(2)
    void theWholeRunSharesOneConnectionToTheBastion() throws IOException {
        assertThat(lab.bridge()
                        .shell("ip route get " + lab.hosts().address("head"))
                        .output())
                .contains("unreachable");
        int before = lab.loginsAtGate();
        lab.site(BEHIND).succeeded();
        assertThat(lab.loginsAtGate()).isEqualTo(before + 1);
        assertThat(lab.user("head", "srun -N2 hostname").lines()).containsExactlyInAnyOrder("w1", "w2");
    }

    @Test
    @Order(3)
    void aGatewayIsNotClosedUnasked() throws IOException {
        lab.configureSsh("");
        lab.root("w1", "ip route add default via " + lab.hosts().address("gate"));
        Cluster.Run refused = lab.site(FILTERED).exited(2);
        lab.root("w1", "ip route del default");
        assertThat(refused.output()).contains("gate is the gateway of other nodes");
        assertThat(refused.recap().values()).allMatch(host -> host.changed() == 0);

        // A container cannot write /proc/sys, so a file stands in for the kernel.
        lab.root("gate", "echo 1 >/run/on && mount --bind /run/on /proc/sys/net/ipv4/ip_forward");
        Cluster.Run limited = lab.site(FILTERED, "--limit", "head,gate");
        lab.root("gate", "umount /proc/sys/net/ipv4/ip_forward");
        assertThat(limited.exited(2).output()).contains("may be the gateway of w[1-2]");
    }

    @Test
    @Order(4)
    void theFirewallGoesUpOverARunningJobWithTheBastionAsLoginNode() throws IOException {
        lab.user("head", """
                srun -N2 sh -c 'echo waiting; until [ -e /srv/shared/go ]; do sleep 1; done; echo survived' >job 2>&1 </dev/null &
                timeout 60 sh -c 'until grep -q waiting job; do sleep 0.2; done'""");
        int before = lab.loginsAtGate();
        lab.site(FILTERED).succeeded();
        // As jump host, as node, and to prove that its new rules let a login in.
        assertThat(lab.loginsAtGate()).isEqualTo(before + 3);
        assertThat(lab.root("w1", "getent hosts gate")).startsWith(lab.hosts().address("gate") + " ");
        lab.root("head", "touch /srv/shared/go; timeout 60 sh -c 'while pgrep -x srun; do sleep 0.2; done'");
        assertThat(lab.user("head", "cat job")).isEqualTo("waiting\nwaiting\nsurvived\nsurvived");
        assertJobRunsFromGate();
    }

    @Test
    @Order(5)
    void eachHostReachesOnlyWhatItNeeds() {
        assertThat(lab.open("w1", "w2", PORTS)).isEqualTo(PORTS);
        assertThat(lab.open("w2", "w1", PORTS)).isEqualTo(PORTS);
        assertThat(lab.open("gate", "w1", PORTS)).isEqualTo("22 6818 40000 62000");
        assertThat(lab.open("head", "w2", PORTS)).isEqualTo("22 2222 6818 9100 40000 62000");
        assertThat(lab.open("w1", "head", PORTS)).isEqualTo("22 6817 8000 9090 40000 62000");
        assertThat(lab.open("w2", "gate", PORTS)).isEqualTo("22 7000 40000 62000");
        assertThat(lab.open(BastionLab.STRANGER, "head", PORTS)).isEqualTo("22 3000 8000");
        assertThat(lab.open(BastionLab.STRANGER, "w1", PORTS)).isEqualTo("22");
    }

    @Test
    @Order(6)
    void mailReachesTheRelayAndTheSitesMailSystemStays() {
        lab.user("gate", "srun --mail-type=END --mail-user=ada,bo@lab.example -J \"$(printf 'one\\nBcc: x@y')\" true");
        String mail = lab.root("gate", "timeout 60 sh -c 'until cat /srv/mail/new/* 2>/dev/null; do sleep 0.2; done'");
        assertThat(mail.lines())
                .contains("From: slurm@example.org", "X-RcptTo: ada@example.org, bo@lab.example")
                .anyMatch(line -> line.matches("Subject: Slurm Job_id=\\d+ Name=one Bcc: x@y Ended.*"));
        assertThat(lab.root("head", "readlink /usr/sbin/sendmail; cat /etc/msmtprc"))
                .endsWith("msmtp\naccount default\nhost elsewhere");
    }

    /** The command of docs/network.md. */
    @Test
    @Order(7)
    void aWebPortIsForwardedThroughTheBastion() {
        String page =
                lab.bridge().shell("""
                ssh -F %s -N -J gate -L 9090:localhost:9090 head & forward=$!
                trap 'kill $forward' EXIT
                for _ in $(seq 150); do { exec 3<>/dev/tcp/127.0.0.1/9090; } 2>/dev/null && break; sleep 0.2; done
                printf 'GET /-/healthy HTTP/1.0\\r\\n\\r\\n' >&3 && cat <&3""".formatted(lab.sshConfig())).succeeded().output();
        assertThat(page).contains("Prometheus Server is Healthy");
    }

    @Test
    @Order(8)
    void theRulesComeBackAtBootAndASecondRunChangesNothing() throws IOException {
        // A container's rules outlive its reboot, so they are unloaded first. firewalld does that itself.
        lab.root("w1", "/lib/ufw/ufw-init stop");
        for (String worker : List.of("w1", "w2"))
            lab.root(worker, "touch /run/old; systemd-run --on-active=1 --timer-property=AccuracySec=100ms reboot");
        for (String worker : List.of("w1", "w2")) {
            String up = "sleep 1; test ! -e /run/old && systemctl is-active slurmd";
            assertThat(IntStream.range(0, 200)
                            .anyMatch(attempt -> lab.ssh("root", worker, up).status() == 0))
                    .isTrue();
            assertThat(lab.open(BastionLab.STRANGER, worker, "6818 40000")).isEmpty();
        }
        assertThat(lab.site(FILTERED).succeeded().recap().values()).allMatch(host -> host.changed() == 0);
        assertJobRunsFromGate();
    }

    @Test
    @Order(9)
    void aNodeThatLeavesLosesItsRulesAndTheSitesOwnStay() throws IOException {
        lab.root("head", "firewall-cmd --permanent --add-port=7000/tcp");
        lab.site(FILTERED.replace("w[1:2]", "w1")).succeeded();
        assertThat(lab.open("w2", "w1", PORTS)).isEqualTo("22");
        assertThat(lab.open("w2", "head", PORTS)).isEqualTo("22 7000 8000");
        assertThat(lab.open("w2", "gate", PORTS)).isEqualTo("22 7000");
    }

    @Test
    @Order(10)
    void aNodeThatServesAShareIsOpenToTheCluster() throws IOException {
        String shares = "{cluster_shares: [{path: /data, source: 'Gate.example.org:/data'}]}";
        String planned = lab.site(FILTERED.replace("w[1:2]", "w1"), "-e", shares, "--dry-run")
                .succeeded()
                .output();
        assertThat(planned).containsOnlyOnce("+-A hpcplay-input -j hpcplay-cluster");
    }

    private static void assertJobRunsFromGate() {
        assertThat(lab.user("gate", "srun -N2 --immediate=60 hostname").lines()).containsExactlyInAnyOrder("w1", "w2");
    }
}
