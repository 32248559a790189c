package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.RpmRepository;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Variables that need servers or hardware which the lab lacks, or that clash with others: dry runs on bare hosts. */
@Tag("lab")
@Tag("slow")
class PlannedExamplesIT {
    private static final String TWO_NODES = "[head]\nnode01\n[workers]\nnode02\n";
    private static final Path RESOURCES = Path.of("src/test/resources").toAbsolutePath();
    private static final List<String> GPU_NODES = List.of("gpu1", "gpu2", "gpu3", "gpu4");

    private static Desk desk;

    @BeforeAll
    static void boot(@TempDir Path folder) {
        desk = Desk.up("manual-plans", folder, "node01", "node02", "admin01", "node", "gpu1", "gpu2", "gpu3", "gpu4");
        for (String key : List.of("nvidia.asc", "D42D0685.pub", "packages.asc"))
            desk.project().write(key, desk.project().read(RESOURCES + "/distributions/nvidia.asc"));
    }

    @AfterEach
    void forgetFurtherVariables() {
        desk.sh("rm -rf host_vars group_vars").succeeded();
    }

    @AfterAll
    static void shutDown() {
        desk.close();
    }

    private static String plan(String inventory, String variables, String... expectedWarnings) {
        return desk.describe(inventory, variables).quietly("hpcplay site.yml -i hosts --dry-run", expectedWarnings);
    }

    @Test
    void whatAdoptionPrints(@Example(page = "adoption.md", has = "slurm_conf") String variables) {
        assertThat(plan(TWO_NODES, variables))
                .contains("+MaxArraySize=5001")
                .containsPattern("\\+PartitionName=main .*MaxTime=7-00:00:00")
                .doesNotContain("+DefMemPerCPU");
    }

    @Test
    void shares(
            @Example(page = "storage.md", has = "[storage]") String group,
            @Example(page = "storage.md", has = "cluster_shares") String variables) {
        List.of("node01", "node02").forEach(host -> desk.root(host, "mkdir -p /gpfs/cluster"));
        assertThat(plan(TWO_NODES + group, variables))
                .contains(desk.hosts().address("node01") + ":/projects /projects nfs", "filer:/vol/apps /opt nfs")
                .contains("mon1,mon2:/ /data ceph", "gluster1:/work /work glusterfs", "/gpfs/cluster /clusterfs none")
                .contains("10.1.0.5@o2ib:/scratch /scratch lustre", "lustre-client-utils");
    }

    @Test
    void usersOfWhomOneIsInADirectory(@Example(page = "users.md", has = "cluster_users") String variables) {
        List.of("node01", "node02").forEach(host -> desk.root(host, """
                dpkg -i /srv/repo/libnss-extrausers_*.deb
                sed -i -E 's/^(passwd|group):.*/& extrausers/' /etc/nsswitch.conf
                echo dora:x:7001:7000::/home/dora:/bin/sh >/var/lib/extrausers/passwd
                echo faculty:x:7000: >/var/lib/extrausers/group"""));
        desk.project().write("keys/alice.pub", desk.hosts().publicKey());
        assertThat(plan(TWO_NODES, variables, "jobs are not confined"))
                .contains("alice", "2001", "dora", "research", "5000", "pam_slurm_adopt", "+PrologFlags=Contain");
    }

    @Test
    void furtherPorts(@Example(page = "network.md", has = "firewall_ports") String variables) {
        desk.project().write("group_vars/login.yml", variables);
        assertThat(plan(TWO_NODES + "[login]\nnode01\n", "cluster_firewall: true"))
                .contains("-p tcp --dport 443 -j ACCEPT", "-p udp --dport 60000:61000", "10.1.0.0/16", "10.9.0.0/24")
                .contains("--dport 8888 -j hpcplay-workers", "--dport 6006 -j hpcplay-workers");
    }

    @Test
    void aMirrorARegistryAndAProxy(@Example(page = "mirrors.md", has = "mirror_proxy") String variables) {
        assertThat(plan(TWO_NODES, variables))
                .contains("http://mirror.example.org/debian trixie main", "registry.example.org:5000")
                .containsPattern("https_proxy=.?http://proxy.example.org:3128");
    }

    @Test
    void severalMirrors(@Example(page = "mirrors.md", has = "suite:") String variables) {
        assertThat(plan(TWO_NODES, variables))
                .contains("http://mirror.example.org/debian-security trixie-security main")
                .containsPattern("signed-by=\\S+ http://mirror.example.org/slurm \\./");
    }

    @Test
    void eachFormOfDeclaredGpus(@Example(page = "gpus.md", has = "slurm_gres") String variables) {
        String[] forms = variables.split("---\n", -1);
        assertThat(forms).hasSameSizeAs(GPU_NODES);
        for (int i = 0; i < forms.length; i++) {
            desk.fitGpus(GPU_NODES.get(i));
            desk.project().write("host_vars/" + GPU_NODES.get(i) + ".yml", forms[i]);
        }
        assertThat(plan("[head]\nnode01\n[workers]\ngpu[1:4]\n", ""))
                .containsPattern("NodeName=gpu1 .*Gres=gpu:pascal:2\\s")
                .containsPattern("NodeName=gpu2 .*Gres=gpu:p100:2,gpu:v100:1\\s")
                .containsPattern("NodeName=gpu3 .*Gres=gpu:pascal:2,gpu:volta:1,shard:6\\s")
                .doesNotContainPattern("NodeName=gpu4 .*Gres=");
    }

    @Test
    void nvidiasRepositoriesOnDebianAndOnRhel(
            @Example(page = "gpus.md", has = "# Debian") String debian,
            @Example(page = "gpus.md", has = "# RHEL") String rhel) {
        String inventory = "[head]\nnode\n[workers]\nnode nvidia_driver=true nvidia_container_toolkit=true\n";
        desk.hosts().share(RESOURCES.resolve("nvidia"));
        desk.hosts().share(RESOURCES.resolve("distributions"));
        RpmRepository.installTools(desk.hosts(), "node");
        desk.root("node", "sh /srv/shared/nvidia/pose; apt-get -qq update");
        assertThat(plan(inventory, debian, "need a reboot", "driver is not installed yet"))
                .contains("+deb [signed-by=/etc/apt/keyrings/nvidia.asc] https://mirror.example.org/nvidia/deb/amd64 /")
                .contains("nvidia-container-toolkit");

        desk.root("node", "sh /srv/shared/distributions/pose rhel 9.4");
        assertThat(plan(inventory, rhel, "need a reboot", "driver is not installed yet"))
                .contains("baseurl=https://mirror.example.org/cuda/repos/rhel9/x86_64", "D42D0685.pub");
    }

    @Test
    void apptainerFromAFile(@Example(page = "software.md", has = "container_runtime: apptainer") String variables) {
        desk.deb("files/apptainer_1.4.5_amd64.deb", "apptainer", "1.4.5", "");
        assertThat(plan(TWO_NODES, variables)).contains("/var/cache/hpcplay/apptainer_1.4.5_amd64.deb");
    }

    @Test
    void determinedWithABucket(
            @Example(page = "determined.md", has = "[determined]") String groups,
            @Example(page = "determined.md", has = "checkpoint_bucket") String bucket) {
        String output = desk.describe(TWO_NODES + groups, bucket)
                .quietly("S3_SECRET=bucket-secret hpcplay site.yml -i hosts --dry-run");
        assertThat(output)
                .contains("admin01: /etc/sudoers.d/determined", "/scratch/determined/jobs")
                .doesNotContain("/scratch/determined/checkpoints", "bucket-secret");
    }
}
