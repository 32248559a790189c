package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;

/** Three lab hosts as a Slurm cluster, with node01 as head and worker. */
record SlurmLab(Cluster hosts, Path inventory) implements AutoCloseable {
    static final List<String> NODES = List.of("node01", "node02", "node03");

    /** Changes whenever a file does, logs, saved jobs and the traces of a login aside. */
    static final String FINGERPRINT =
            "find / -xdev \\( -path /var/log -o -path /var/lib/slurm -o -path /var/lib/systemd"
                    + " -o -path /var/lib/sudo -o -path /var/lib/wtmpdb -o -path /var/lib/lastlog -o -path /tmp"
                    + " -o -path /var/tmp/slurm-jobs -o -name .sudo_as_admin_successful \\) -prune"
                    + " -o ! -type d -printf '%p %C@\\n' -o -print | sort | sha256sum";

    static SlurmLab up(String name, String suite, Path folder) {
        Cluster hosts = Cluster.up(name, suite, NODES.toArray(String[]::new));
        // Nothing answers for the bystander, so any attempt to reach it fails the run.
        String groups = "[head]\nnode01\n[workers]\nnode[01:03]\n[other]\nbystander ansible_host=198.18.0.99\n";
        return new SlurmLab(hosts, hosts.inventory(folder, groups));
    }

    Cluster.Run site(String... arguments) {
        return hosts.play("playbooks/site.yml", inventory, arguments);
    }

    /** Runs shell text that must succeed, and returns its output. */
    String root(String node, String script) {
        return hosts.root(node, script);
    }

    String user(String node, String script) {
        return hosts.shell(node, script).succeeded().output().strip();
    }

    List<String> onAll(String script) {
        return NODES.stream().map(node -> root(node, script)).toList();
    }

    /** Changes whenever a daemon is started anew. */
    List<String> daemonStarts() {
        return onAll("systemctl show --property InvocationID munge slurmd slurmctld");
    }

    List<String> files() {
        return onAll(FINGERPRINT);
    }

    void assertJobRunsOnAllNodes() {
        assertThat(user("node02", "srun -N3 --immediate=30 hostname").lines())
                .containsExactlyInAnyOrderElementsOf(NODES);
    }

    @Override
    public void close() {
        hosts.close();
    }
}
