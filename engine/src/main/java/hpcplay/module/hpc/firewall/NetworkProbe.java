package hpcplay.module.hpc.firewall;

import hpcplay.host.Observation;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a firewall must leave working on a host: its sshd, the ports that the kernel hands out, and routing. */
record NetworkProbe(Optional<Caller> caller) implements Observation<NetworkProbe.Found> {
    record Found(List<Integer> sshPorts, String ephemeralPorts, List<String> gateways, boolean forwards) {}

    @Override
    public Shell script() {
        return Shell.script(
                """
                echo '== sshd'; sshd -T
                echo '== ephemeral'; cat /proc/sys/net/ipv4/ip_local_port_range
                echo '== forwards'; cat /proc/sys/net/ipv4/ip_forward
                echo '== routes'; ip -4 route show default; {}
                exit 0""",
                caller.map(known -> Shell.of("ip", "route", "get", known.address()))
                        .orElse(Shell.of(":")));
    }

    /** The port that was reached comes first. sshd's configuration need not have it, as with a socket unit. */
    @Override
    public Found parse(Reply reply) {
        Report report = Report.parse(reply.stdout());
        Stream<Integer> configured = report.findAll("sshd", "^listenaddress (?!127\\.|\\[::1])\\S+:(\\d+)").stream()
                .map(Integer::valueOf);
        return new Found(
                Stream.concat(caller.map(Caller::port).stream(), configured)
                        .distinct()
                        .toList(),
                report.text("ephemeral").strip().replaceAll("\\s+", "-"),
                report.findAll("routes", " via (\\S+)"),
                report.text("forwards").strip().equals("1"));
    }
}
