package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One cluster, built and then looked after with the manual's examples, in order. */
@Tag("lab")
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterExamplesIT {
    private static final String HEAD = "node01";
    private static final String ADMIN = "admin01";
    private static final List<String> NODES = List.of(HEAD, "node02", "node03");
    private static final String BOOT = "cat /proc/sys/kernel/random/boot_id";

    /** Containers cannot serve NFS, so the share is a bind of a folder that they all have. */
    private static final String SCRATCH = "cluster_shares: [{path: /scratch, source: /srv/shared/scratch}]\n";

    private Desk desk;

    @BeforeAll
    void boot(@TempDir Path folder) {
        desk = Desk.up("manual", folder, HEAD, "node02", "node03", ADMIN);
    }

    @AfterAll
    void shutDown() {
        desk.close();
    }

    private void add(String file, String... texts) {
        desk.project().write(file, desk.project().read(file) + String.join("", texts));
    }

    /** Runs commands on the head as a user who may submit jobs, in a folder that all nodes have. */
    private String alice(String commands) {
        Shell shell = Shell.of("runuser", "-u", "alice", "--", "timeout", "120", "bash", "-lec", commands);
        return desk.root(HEAD, "cd /scratch; " + shell.text());
    }

    @Test
    @Order(1)
    void twoGroupsMakeACluster(
            @Example(page = "cluster.md", has = "[head]") String inventory,
            @Example(page = "cluster.md", has = "--dry-run") String commands) {
        desk.project().write("hosts", inventory);
        desk.quietly(commands);
        assertThat(desk.user(HEAD, "srun -Q -N3 hostname").lines()).containsExactlyInAnyOrderElementsOf(NODES);
    }

    @Test
    @Order(2)
    void theDoctorFindsNothing(@Example(page = "doctor.md", has = "doctor.yml") String command) {
        desk.sh(command).changedNothing();
    }

    @Test
    @Order(3)
    void aLostHeadIsRebuilt(@Example(page = "backups.md", has = "restore.yml") String commands) {
        desk.user("node02", "sbatch --hold -J kept -o /dev/null --wrap true");
        desk.quietly("hpcplay backup.yml -i hosts");
        desk.replace(HEAD);
        desk.quietly(commands, "restore.yml");
        assertThat(desk.user("node02", "squeue -h -o %j; scancel --me")).isEqualTo("kept");
    }

    @Test
    @Order(4)
    void upgrading(@Example(page = "upgrading.md", has = "upgrade.yml") String commands) {
        desk.root("node03", """
                mkdir -p /srv/updates /tmp/tool/DEBIAN; cd /srv/updates
                for version in 1 2; do
                  printf 'Package: tool\\nVersion: %s\\nArchitecture: all\\nMaintainer: none\\nDescription: new\\n' \\
                    $version >/tmp/tool/DEBIAN/control
                  dpkg-deb --build /tmp/tool tool.deb
                  [ $version = 2 ] || dpkg -i tool.deb
                done
                { cat /tmp/tool/DEBIAN/control; echo Filename: ./tool.deb; stat -c 'Size: %s' tool.deb
                  echo "SHA256: $(sha256sum <tool.deb | cut -c-64)"; } >Packages
                echo 'deb [trusted=yes] file:/srv/updates ./' >/etc/apt/sources.list.d/updates.list""");
        desk.quietly(commands);
        assertThat(desk.root("node03", "dpkg-query -Wf '${Version}' tool")).isEqualTo("2");
    }

    @Test
    @Order(5)
    void rebooting(@Example(page = "operating.md", has = "reboot.yml") String commands) {
        List<String> before = NODES.stream().map(node -> desk.root(node, BOOT)).toList();
        desk.quietly(commands);
        assertThat(NODES)
                .filteredOn(node -> before.contains(desk.root(node, BOOT)))
                .containsExactly(HEAD);
    }

    @Test
    @Order(6)
    void dataMovesToAShare(@Example(page = "storage.md", has = "move-to-shares.yml") String commands) {
        desk.root("node02", "mkdir -p /srv/shared/scratch /scratch; echo results >/scratch/data");
        add("group_vars/all.yml", SCRATCH);
        desk.quietly(commands, "to the share /scratch");
        assertThat(desk.root("node03", "chmod 1777 /scratch; cat /scratch/data"))
                .isEqualTo("results");
    }

    @Test
    @Order(7)
    void aNodeLeaves(@Example(page = "operating.md", has = "remove-node.yml") String command) {
        desk.quietly(command, "inventory");
        assertThat(desk.user(HEAD, "sinfo -h -o %N")).isEqualTo("node[01-02]");
        desk.project().write("hosts", desk.project().read("hosts").replace("01:03", "01:02"));
    }

    /** One run takes on all these features. The tests that follow use them. */
    @Test
    @Order(8)
    void groupsAndVariablesAddFeatures(
            @Example(page = "accounting.md", has = "[accounting]") String accounting,
            @Example(page = "monitoring.md", has = "[monitoring]") String monitoring,
            @Example(page = "accounting.md", has = "slurm_qos") String accounts,
            @Example(page = "cluster.md", has = "slurm_partitions") String partitions,
            @Example(page = "software.md", has = "lmod_modulefiles") String modulefiles,
            @Example(page = "software.md", has = "container_runtime: podman") String podman,
            @Example(page = "network.md", has = "slurm_mail_relay") String mail,
            @Example(page = "nodes.md", has = "#!/bin/sh") String epilog,
            @Example(page = "nodes.md", has = "slurm_conf") String hooks,
            @Example(page = "determined.md", has = "determined_master_package") String determined) {
        add("hosts", accounting, monitoring, "[determined]\nadmin01\n[login]\nnode01\n");
        add("group_vars/all.yml", accounts, partitions, modulefiles, podman, mail, hooks, determined);
        add("group_vars/all.yml", "cluster_mpi: true\n");
        for (String worker : List.of(HEAD, "node02")) {
            desk.put(worker, "/etc/slurm/our-epilog", epilog);
            desk.put(worker, "/usr/local/sbin/our-own-cleanup", "#!/bin/sh\n: >/run/cleaned-$SLURM_JOB_ID\n");
        }
        desk.fitGpus("node02");
        startMailRelay();
        packStandInsForDetermined();

        desk.quietly("hpcplay site.yml -i hosts", "Short of what Determined needs", "Locked memory", "to gpu:pascal");

        assertThat(alice("sinfo -h -o '%P %l %N'").lines())
                .contains("short* 4:00:00 node[01-02]", "long 7-00:00:00 node02");
        assertThat(alice("sacctmgr -nP show associations format=account,user,share,qos")
                        .lines())
                .contains("physics||30|gpu,normal,short", "teaching|bob|1|short");
        assertThat(alice("module load python; echo $PYTHONNOUSERSITE $PATH")).startsWith("1 /opt/python/3.10/bin:");
        String job = alice("srun -Q -w node02 printenv SLURM_JOB_ID");
        desk.root("node02", await("test -e /run/cleaned-" + job) + "; test ! -e /var/tmp/slurm-jobs/" + job);
    }

    private void startMailRelay() {
        desk.install(HEAD, "python3-aiosmtpd curl");
        desk.root(HEAD, """
                echo 127.0.0.1 smtp.example.org >>/etc/hosts
                systemd-run python3 -m aiosmtpd -n -l 127.0.0.1:25 -c aiosmtpd.handlers.Mailbox /srv/mail""");
    }

    private void packStandInsForDetermined() {
        String unit = """
                mkdir -p usr/lib/systemd/system
                printf '[Service]\\nExecStart=/bin/sleep infinity\\n[Install]\\nWantedBy=multi-user.target\\n' \\
                  >usr/lib/systemd/system/""";
        desk.deb(
                "packages/determined-master_0.38.0_linux_amd64.deb",
                "determined-master",
                "0.38.0",
                unit + "determined-master.service");
        desk.deb(
                "packages/hpe-hpc-launcher-3.3.8.deb",
                "hpe-hpc-launcher",
                "3.3.8",
                unit + "launcher.service\nmkdir -p etc/launcher/scripts\n"
                        + "echo '#!/bin/sh' >etc/launcher/scripts/check-dependencies.sh");
    }

    private static String await(String condition) {
        return Shell.of("timeout", "60", "sh", "-c", "until " + condition + "; do sleep 0.2; done")
                .text();
    }

    @Test
    @Order(9)
    void anInteractiveShell(@Example(page = "cluster.md", has = "sinteractive") String command) {
        String terminal = Shell.of("script", "-qec", command, "/dev/null").text();
        assertThat(alice("echo 'echo in $SLURM_JOB_PARTITION; exit' | " + terminal))
                .contains("in interactive");
    }

    @Test
    @Order(10)
    void mpi(@Example(page = "software.md", has = "mpicc") String commands) {
        String program = Cluster.ROOT + "/engine/src/test/resources/whole-cluster/sum.c";
        desk.put(HEAD, "/scratch/solver.c", desk.project().read(program));
        assertThat(alice(commands).lines()).contains("node01 of 2", "node02 of 2");
    }

    @Test
    @Order(11)
    void podman(@Example(page = "software.md", has = "podman import") String commands) {
        alice("tar -C / -chf tools.tar etc/os-release bin/cat $(ldd /bin/cat | grep -o '/[^ ]*' | cut -c2-)");
        assertThat(alice(commands)).contains("ID=debian");
    }

    @Test
    @Order(12)
    void gpus(@Example(page = "gpus.md", has = "sinfo") String commands) {
        assertThat(alice(commands)).contains("node02 gpu:pascal:2,gpu:volta:1 ", "Tesla P40");
    }

    @Test
    @Order(13)
    void mail(@Example(page = "network.md", has = "slurm-mail") String command) {
        desk.user(HEAD, command);
        assertThat(desk.root(HEAD, await("cat /srv/mail/new/*")).lines())
                .contains("Subject: test", "X-RcptTo: you@example.org");
    }

    @Test
    @Order(14)
    void prometheusThroughSsh(
            @Example(page = "monitoring.md", has = "ssh -N") String direct,
            @Example(page = "network.md", has = "ssh -N") String throughBastion) {
        for (String forward : List.of(direct, throughBastion)) {
            assertThat(desk.quietly("(exec " + forward + """
                            ) & trap "kill $!; wait" EXIT
                            for _ in $(seq 150); do ss -Hltn | grep -q :9090 && break; sleep 0.2; done
                            exec 3<>/dev/tcp/127.0.0.1/9090; printf 'GET /user/ HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3""")).contains("<title>Nodes</title>");
        }
    }

    @Test
    @Order(15)
    void determinedIsStarted(@Example(page = "determined.md", has = "systemctl") String commands) {
        desk.user(ADMIN, commands);
        assertThat(desk.root(ADMIN, "systemctl is-active launcher determined-master; cat /etc/determined/master.yaml"))
                .startsWith("active\nactive\n")
                .contains("initial_user_password");
    }

    @Test
    @Order(16)
    void determinedCanHaveAnAccountOfItsOwn(@Example(page = "determined.md", has = "cluster_users") String variables) {
        desk.project().write("own.yml", variables);
        assertThat(desk.sh("hpcplay site.yml -i hosts -e @own.yml --dry-run")
                        .succeeded()
                        .output())
                .containsPattern("Slurm user determined: .*learning");
    }

    /** node03 has left the cluster and has no container runtime, so each check fails. */
    @Test
    @Order(17)
    void theClusterIsCheckedForDetermined(
            @Example(page = "determined-check.md", has = "[determined]") String inventory,
            @Example(page = "determined-check.md", has = "determined-check.yml") String commands) {
        desk.describe(inventory, "");
        for (String command : commands.lines().toList())
            assertThat(desk.sh(command).exited(2).output()).containsPattern("Port 8080 +node\\[01-02] .* pass");
        assertThat(desk.project().read("check.json")).contains("\"requirement\": \"CPU cores\"");
    }
}
