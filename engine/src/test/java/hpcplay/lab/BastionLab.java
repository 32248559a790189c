package hpcplay.lab;

import hpcplay.transport.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Four lab hosts, of which hpcplay has a route only to the second address of {@code gate}. The sshd of {@code w2} is on
 * port 2222.
 */
record BastionLab(Cluster hosts, Bridge bridge, Path folder) implements AutoCloseable {
    /** An address of gate from which the nodes see a stranger. */
    static final String STRANGER = "198.18.0.77";

    private static final String PROBE = """
            import socket, sys
            from concurrent.futures import ThreadPoolExecutor
            def passes(port):
                try:
                    socket.create_connection((sys.argv[2], int(port)), 3, (sys.argv[1], 0))
                except OSError as error:
                    return isinstance(error, ConnectionRefusedError)
                return True
            ports = sys.argv[3:]
            print(*(port for port, passed in zip(ports, ThreadPoolExecutor(20).map(passes, ports)) if passed))
            """;

    static BastionLab up(String name, String suite, Path folder) throws IOException {
        Cluster hosts = Cluster.up(name, suite, "gate", "head", "w1", "w2");
        BastionLab lab = new BastionLab(hosts, new Bridge(name), folder);
        hosts.shellAsRoot("gate", "ip addr add 198.19.0.2/24 dev eth0 && ip addr add " + STRANGER + "/32 dev eth0")
                .succeeded();
        hosts.shellAsRoot("w2", "echo Port 2222 >/etc/ssh/sshd_config.d/port.conf && systemctl restart ssh")
                .succeeded();
        lab.bridge
                .shell("ip addr add 198.19.0.1/24 dev br0 && ip addr del 198.18.0.1/24 dev br0")
                .succeeded();
        return lab;
    }

    /** Writes the ssh configuration. The lab's hosts share one host key. */
    void configureSsh(String first) throws IOException {
        StringBuilder config = new StringBuilder(first + "\nHost gate\n  HostName 198.19.0.2\nHost w2\n  Port 2222\n");
        List.of("head", "w1", "w2")
                .forEach(host -> config.append("Host " + host + "\n  HostName " + hosts.address(host) + "\n"));
        config.append(hosts.sshDefaults() + "  HostKeyAlias " + hosts.address("gate") + "\n");
        Files.writeString(sshConfig(), config);
    }

    Path sshConfig() {
        return folder.resolve("ssh_config");
    }

    Cluster.Run site(String inventory, String... flags) throws IOException {
        String text = inventory + "\n[all:vars]\nansible_ssh_args='-F " + sshConfig() + "'\n";
        Stream<String> first = Stream.of(
                "playbooks/site.yml",
                "-i",
                Files.writeString(folder.resolve("cluster"), text).toString());
        return hosts.hpcplay(Stream.concat(first, Stream.of(flags)).toArray(String[]::new));
    }

    Cluster.Run ssh(String user, String host, String script) {
        Shell ssh = Shell.of("ssh", "-F", sshConfig().toString(), "-l", user)
                .option("-J", Optional.of("gate").filter(gate -> !gate.equals(host)));
        return bridge.shell(ssh.operands(host, script).text());
    }

    String root(String host, String script) {
        return ssh("root", host, script).succeeded().output().strip();
    }

    String user(String host, String script) {
        return ssh("admin", host, script).succeeded().output().strip();
    }

    /** How often hpcplay's account has logged in to gate from outside. */
    int loginsAtGate() {
        return Integer.parseInt(root(
                "gate", "journalctl --sync; journalctl -u ssh | grep 'Accepted.* admin from 198.19.0.1 ' | wc -l"));
    }

    /** Those of the TCP ports at which a connection gets past the firewall, whether or not anything listens. */
    String open(String from, String to, String ports) {
        boolean stranger = from.equals(STRANGER);
        Shell probe = Shell.of("python3", "-c", PROBE, stranger ? from : hosts.address(from), hosts.address(to));
        return root(stranger ? "gate" : from, probe.text() + " " + ports);
    }

    @Override
    public void close() {
        hosts.close();
    }
}
