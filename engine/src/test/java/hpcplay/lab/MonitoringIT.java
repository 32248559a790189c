package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host node02 does nothing but monitor. */
@Tag("lab")
@Tag("slow")
class MonitoringIT {
    private static final String GROUPS = "[head]\nnode01\n[workers]\nnode01\n[monitoring]\nnode02\n";
    private static final String GANGLIA = "cluster_monitoring=ganglia";

    @Test
    void prometheusHasDataForEveryNodeAndASilentOneFails(@TempDir Path folder) {
        try (Cluster hosts = Cluster.up("prometheus", Cluster.DEBIAN_13, "node01", "node02")) {
            SlurmLab lab = new SlurmLab(hosts, hosts.inventory(folder, GROUPS));
            assertThat(lab.site("-e", GANGLIA).exited(2).output()).contains("only on Debian 12");
            lab.site("--dry-run").succeeded();
            lab.root("node02", "! id slurm && ! test -e /etc/prometheus");

            lab.site().succeeded();
            for (String metric :
                    List.of("node_load1", "node_memory_MemAvailable_bytes", "node_network_receive_bytes_total")) {
                assertThat(lab.user("node02", "promtool query instant http://localhost:9090 " + metric))
                        .contains("instance=\"node01\"", "instance=\"node02\"");
            }
            assertThat(page(lab, 9090, "/user/")).contains("200 OK", "<title>Nodes</title>");
            assertThat(lab.user("node01", "ss -Hltn 'sport = :9100'")).contains(hosts.address("node01") + ":9100");
            lab.site().changedNothing();

            // The route cuts off the answers, and the exporter runs on.
            lab.root("node01", "ip route add blackhole " + hosts.address("node02"));
            lab.user(
                    "node02",
                    "until promtool query instant http://localhost:9090 'up == 0' | grep -q node01; do sleep 1; done");
            assertThat(lab.site("-e", "monitoring_wait_seconds=0").exited(2).output())
                    .contains("node02 has no data from node01");
        }
    }

    @Test
    void gangliaDrawsEveryNode(@TempDir Path folder) {
        try (Cluster hosts = Cluster.up("ganglia", Cluster.DEBIAN_12, "node01", "node02")) {
            SlurmLab lab = new SlurmLab(hosts, hosts.inventory(folder, GROUPS));
            lab.site("-e", GANGLIA, "--dry-run").succeeded();
            lab.site("-e", GANGLIA).succeeded();
            assertThat(page(lab, 80, "/ganglia/?c=cluster")).contains("h=node01", "h=node02", "</html>");
            assertThat(page(lab, 80, "/ganglia/?c=cluster&h=node01"))
                    .contains("mem_report", "network_report", "</html>");
            assertThat(page(lab, 80, "/ganglia/graph.php?c=cluster&h=node01&g=load_report"))
                    .contains("image/png", "IEND");
            lab.site("-e", GANGLIA).changedNothing();
        }
    }

    /** The lab's hosts have no HTTP client. */
    private static String page(SlurmLab lab, int port, String path) {
        return lab.user(
                "node02",
                "exec 3<>/dev/tcp/127.0.0.1/%d; printf 'GET %s HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3"
                        .formatted(port, path));
    }
}
