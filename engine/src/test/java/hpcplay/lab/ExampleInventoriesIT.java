package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dry runs of the shipped inventories as they are, on one bare host of each kind. */
@Tag("lab")
class ExampleInventoriesIT {
    private static Cluster hosts;
    private static Path sshConfig;

    @BeforeAll
    static void boot(@TempDir Path folder) throws IOException {
        String[] names = {"head1", "head2", "store", "node01", "node31", "gate", "head", "gpu01"};
        hosts = Cluster.up("examples", Cluster.DEBIAN_13, names);
        StringBuilder config = new StringBuilder();
        for (String name : names) config.append("Host %s\n  HostName %s\n".formatted(name, hosts.address(name)));
        sshConfig = Files.writeString(folder.resolve("ssh_config"), config + hosts.sshDefaults());
    }

    @AfterAll
    static void shutDown() {
        hosts.close();
    }

    @Test
    void threeNodes() {
        assertThat(dryRun("example", "node01")).contains("+SlurmctldHost=node01", "+NodeName=node01");
    }

    @Test
    void aDepartmentWithStorageAndABackupController() {
        assertThat(dryRun("department", "head1,head2,store,node01,node31"))
                .contains("+SlurmctldHost=head2", "+StateSaveLocation=/clusterfs/slurm-state", "AllowAccounts=physics")
                .contains(hosts.address("store") + ":/home");
    }

    @Test
    void gpusBehindABastion() {
        assertThat(dryRun("gpu-bastion", "gate,head,gpu01"))
                .contains("+PartitionName=gpu", "podman", "master.yaml.hpcplay");
    }

    private static String dryRun(String example, String limit) {
        String ssh = "ansible_ssh_args='-F " + sshConfig + "'";
        String inventory = "inventory/" + example + "/hosts";
        return hosts.hpcplay("playbooks/site.yml", "-i", inventory, "--limit", limit, "-e", ssh, "--dry-run")
                .succeeded()
                .output();
    }
}
