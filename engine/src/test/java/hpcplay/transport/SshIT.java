package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.Requests.awaitDeath;
import static hpcplay.transport.Requests.fed;
import static hpcplay.transport.Requests.printed;
import static hpcplay.transport.Requests.script;
import static hpcplay.transport.Requests.within;
import static hpcplay.transport.TransportException.Kind.LOST;
import static hpcplay.transport.TransportException.Kind.REFUSED;
import static hpcplay.transport.TransportException.Kind.TIMED_OUT;
import static hpcplay.transport.TransportException.Kind.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The life of a connection, directly and through other hosts. */
final class SshIT extends SshLab {
    private static final Account ROOT = new Account.Sudo("root", Optional.empty(), List.of());

    @Test
    void oneConnectionServesANameAndTarget() {
        assertThat(to(fleet.target(1, "admin")))
                .isSameAs(to(fleet.target(1, "admin")))
                .isNotSameAs(to(fleet.target(1, "root")));
    }

    @Test
    void tcshAndItsBannersDoNoHarm() {
        addUser("oldtimer", "unused");
        asRoot(
                "usermod -s /bin/tcsh -aG sudo oldtimer; echo {} >/home/oldtimer/.tcshrc",
                "echo -n hello; sh -c 'echo oh >&2'");
        for (Account account : List.of(LOGIN, new Account.Sudo("root", Optional.of("unused"), List.of()))) {
            Reply reply = to(fleet.target(1, "oldtimer")).run(account, script("a=1; echo \"$a\n!\""));
            assertThat(reply.stdout() + reply.stderr()).isEqualTo("1\n!\n");
        }
    }

    @Test
    void anAccountWithoutAShellIsExplained() {
        addUser("service", "unused");
        asRoot("printf '%s\\n' {} >/bin/nologin", List.of("#!/bin/sh", "echo This account is not available."));
        asRoot("chmod +x /bin/nologin; usermod -s /bin/nologin service");
        for (Account account : List.of(LOGIN, ROOT)) {
            assertFails(UNREACHABLE, () -> to(fleet.target(1, "service")).run(account, script(":")))
                    .contains("login shell", "not available");
        }
    }

    @Test
    void aMissingHomeDoesNoHarm() {
        asRoot("useradd -M homeless; cp /root/.ssh/authorized_keys /run/keys");
        assertThat(logIn(configured(startServer("AuthorizedKeysFile=/run/keys"), "User homeless")))
                .isEqualTo("homeless");
    }

    @Test
    void largeDataFlowsBothWaysAtOnceOnEveryRoute() {
        byte[] bytes = new byte[6 << 20];
        new Random(1).nextBytes(bytes);
        for (String route : List.of("", jumpThrough(host), proxyCommand(host))) {
            Reply reply = to(configured("inner", route + "\nHostName " + host)).run(ROOT, fed(script("cat"), bytes));
            assertThat(reply.stdoutBytes()).isEqualTo(bytes);
        }
    }

    @Test
    void aLongStreamOutlivesRekeying() {
        byte[] mebibyte = new byte[1 << 20];
        List<InputStream> parts = Stream.<InputStream>generate(() -> new ByteArrayInputStream(mebibyte))
                .limit(100)
                .toList();
        Request count = fed(script("wc -c"), 100 << 20, () -> new SequenceInputStream(Collections.enumeration(parts)));
        assertThat(to(configured(startServer("RekeyLimit=20M"), ""))
                        .run(LOGIN, count)
                        .stdout())
                .isEqualTo((100 << 20) + "\n");
    }

    @Test
    void aBackgroundProcessOutlivesItsShell() {
        Connection connection = to(fleet.target(1, "admin"));
        String shell = printed(connection, ROOT, "echo $$");
        String sleeper = printed(connection, ROOT, "sleep 100 & echo $!");
        awaitDeath(connection, ROOT, shell);
        assertThat(connection.run(ROOT, script("kill {}", sleeper)).status()).isZero();
    }

    @Test
    void aLossIsReportedAndTheNextRequestReconnects() {
        Connection connection = to(fleet.target(1, "admin"));
        assertFails(LOST, () -> connection.run(LOGIN, script("kill -KILL $PPID; sleep 5")))
                .contains("outcome unknown");
        String before = printed(connection, LOGIN, "echo $SSH_CLIENT");
        connection.close();
        assertThat(printed(connection, LOGIN, "echo $SSH_CLIENT")).isNotEqualTo(before);
    }

    @Test
    void aConnectionThatDiedWhileIdleIsReplaced() {
        Connection connection = to(fleet.target(1, "admin"));
        String server = printed(connection, LOGIN, "echo $PPID");
        asRoot("kill -KILL {}; sleep 1", server);
        assertThat(printed(connection, LOGIN, "echo $PPID")).isNotEqualTo(server);
    }

    @Test
    void aConnectionThatFellSilentWhileIdleIsReplaced() {
        Connection connection = to(configured(host, "", "-oConnectTimeout=2"));
        String server = printed(connection, LOGIN, "echo $PPID");
        asRoot("kill -STOP {}; sleep {}", server, HostShell.TRUSTED_PAUSE.toSeconds());
        assertThat(printed(connection, LOGIN, "echo $PPID")).isNotEqualTo(server);
    }

    @Test
    void aProcessIdIsNotTrustedOverANewConnection() {
        Connection connection = to(configured(host, "", "-oConnectTimeout=2"));
        String shell = printed(connection, LOGIN, "echo $$");
        Request stuck = within(Duration.ofSeconds(1), script("kill -STOP $PPID; sleep 100"));
        assertFails(TIMED_OUT, () -> connection.run(LOGIN, stuck)).contains("may still be running");
        assertThat(asRoot("grep State /proc/{}/status", shell)).contains("sleeping");
    }

    @Test
    void keepAlivesTellSilenceFromALongCommand() {
        List<String> routes = List.of("", jumpThrough(host), proxyCommand(host));
        List<Connection> routed = routes.stream()
                .map(route -> to(configured(
                        "inner", route + "\nHostName " + host, "-oServerAliveInterval=1", "-oServerAliveCountMax=2")))
                .toList();
        atOnce(routes.size(), i -> {
            assertThat(printed(routed.get(i), LOGIN, "sleep 4; echo done")).isEqualTo("done");
            return assertFails(LOST, () -> routed.get(i).run(LOGIN, script("kill -STOP $PPID; sleep 1")));
        });
    }

    @Test
    void aClosedPortAndASilentHostAreUnreachableOnEveryRoute() {
        String closed = newAddress();
        String silent = startServer();
        asRoot("kill -STOP $(cat {})", "/run/" + silent + ".pid");
        assertFails(UNREACHABLE, () -> logIn(configured(closed, "")))
                .contains("node: cannot connect to " + closed, "sshd");
        for (String route : List.of(jumpThrough(host), proxyCommand(host))) {
            assertFails(UNREACHABLE, () -> logIn(configured("inner", route + "\nHostName " + closed)))
                    .containsPattern("cannot connect|connect failed");
        }
        List<Target.Ssh> targets = Stream.of("", jumpThrough(host), proxyCommand(host))
                .map(route -> configured("inner", route + "\nHostName " + silent, "-oConnectTimeout=2"))
                .toList();
        atOnce(
                targets.size(),
                i -> assertFails(UNREACHABLE, () -> logIn(targets.get(i))).contains("was silent for 2 s"));
    }

    @Test
    void manyHostsShareOneLoginAtEachJumpHost() {
        String first = startServer();
        String second = startServer();
        assertThat(logInMany(24, configured(host, "", "-J", first + ",root@" + second + ":" + fleet.port())))
                .containsOnly("admin");
        assertThat(countInLog(first, "Accepted publickey for admin")).isEqualTo(1);
        assertThat(countInLog(second, "Accepted publickey for root")).isEqualTo(1);
    }

    @Test
    void aJumpHostsRefusalIsNotRepeated() {
        String bastion = startServer("PasswordAuthentication=no", "DenyUsers=admin");
        Target.Ssh target = configured(host, "", "-J", bastion);
        for (int i = 0; i < 3; i++) assertFails(REFUSED, () -> logIn(target)).startsWith("node: jump host " + bastion);
        assertThat(countInLog(bastion, "listed in DenyUsers")).isEqualTo(1);
    }

    @Test
    void aJumpHostThatForbidsTunnelsIsExplained() {
        Target.Ssh target = configured(host, "", "-J", startServer("AllowTcpForwarding=no"));
        assertFails(UNREACHABLE, () -> logIn(target)).contains("AllowTcpForwarding");
    }

    @Test
    void aHostThatStartsNoShellIsExplained() {
        assertFails(UNREACHABLE, () -> logIn(configured(startServer("MaxSessions=0"), "")))
                .contains("node: ", "MaxSessions");
    }

    @Test
    void aShellOutlivesTheThreadThatLastUsedIt() throws InterruptedException {
        Connection connection = to(configured("inner", jumpThrough(host) + "\nHostName " + host));
        List<String> shells = new CopyOnWriteArrayList<>();
        for (int i = 0; i < 2; i++) {
            Thread user = new Thread(() -> shells.add(printed(connection, LOGIN, "echo $$")));
            user.start();
            user.join();
        }
        assertThat(shells).hasSize(2).containsOnly(shells.get(0));
    }

    @Test
    void aLoopOfJumpHostsEnds() {
        Target.Ssh target = configured(
                "a", "Host a\nProxyJump b\nHost b\nProxyJump a\nHost *\nHostName 127.77.201.1", "-l", "admin");
        assertFails(UNREACHABLE, () -> logIn(target)).contains("loop");
    }

    @Test
    void handshakesStayBelowMaxStartups() {
        String direct = startServer("MaxStartups=10:100:10");
        assertThat(logInMany(20, configured(direct, ""))).containsOnly("admin");
        assertThat(logInMany(14, configured("inner", proxyCommand(direct) + "\nHostName " + host)))
                .containsOnly("admin");
        assertThat(countInLog(direct, "MaxStartups")).isZero();
    }

    @Test
    void aDroppedHandshakeIsTriedAgain() {
        String crowded = startServer("MaxStartups=2");
        assertThat(logInMany(5, configured(crowded, ""))).containsOnly("admin");
    }

    private static String jumpThrough(String bastion) {
        return "Host inner\nProxyJump " + bastion;
    }

    private String proxyCommand(String bastion) {
        Shell ssh = Shell.of("ssh", "-F", configured(bastion, "").sshArguments().get(1), bastion);
        return "ProxyCommand " + ssh + " -W %h:%p";
    }
}
