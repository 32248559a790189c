package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accounting is added to a cluster that has jobs, and is then changed. */
@Tag("lab")
@Tag("slow")
class AccountingIT {
    private static final String HEAD = "node01";

    private static final String USERS = """
            cluster_users:
              - {name: alice, uid: 2001%s}
              - {name: bob, uid: 2002, groups: [students]}
            """;

    private static final String FIRST = USERS.formatted(", account: Physics") + """
            slurm_qos:
              - {name: Short, priority: 10, max_wall: "10", max_cpus_per_user: 2, max_memory_per_user: 1.5G, max_gpus_per_user: 1}
              - {name: long, max_wall: 7-0}
            slurm_accounts:
              - {name: physics, fairshare: 30}
              - {name: teaching, group: students, qos: [short]}
            slurm_partitions: [{name: batch}, {name: quick, qos: short}]
            """;

    private static final String SECOND = USERS.formatted(", account: [chemistry, physics], qos: long") + """
              - {name: dora, uid: 2004, groups: [students]}
            slurm_qos: [{name: short, max_wall: "5"}, {name: long}]
            slurm_accounts:
              - {name: physics, qos: [short, normal]}
              - {name: chemistry}
              - {name: teaching, group: students}
            slurm_partitions: [{name: batch}, {name: quick, qos: short}]
            """;

    private static final String LEDGER = "sacctmgr -nP show qos format=name,priority,maxwall,maxtresperuser;"
            + " sacctmgr -nP show assoc format=account,user,share,qos,defaultqos";

    @TempDir
    Path folder;

    private Project project;
    private Cluster hosts;
    private String accountingHost;

    @ParameterizedTest
    @CsvSource({Cluster.DEBIAN_13 + ",node02", Cluster.DEBIAN_12 + "," + HEAD})
    void joinsARunningCluster(String suite, String host) {
        project = new Project(folder);
        accountingHost = host;
        try (Cluster lab = Cluster.up("accounting-" + suite, suite, HEAD, "node02")) {
            hosts = lab;
            queueJobsWithoutAccounting();
            isRefusedWhileSomebodyWouldBeShutOut();
            keepsTheJobs();
            enforcesWhatIsDeclared();
            keepsThePasswordOnTheHost();
            followsTheDeclarationAndSparesTheRest();
            comesBackAfterAReboot();
        }
    }

    private void queueJobsWithoutAccounting() {
        site("", USERS.formatted(""), List.of()).succeeded();
        root("useradd -u 2003 carl");
        submit("alice", "--exclusive --wrap 'srun sh -c \"until [ -e /tmp/go ]; do sleep 0.5; done\"'")
                .succeeded();
        submit("bob", "--wrap true").succeeded();
        submit("carl", "--wrap true").succeeded();
        await("squeue --steps --noheader | grep -q 'sh '");
    }

    private void isRefusedWhileSomebodyWouldBeShutOut() {
        Cluster.Run refused = site(FIRST).exited(2);
        assertThat(refused.output()).contains("people who have jobs: carl (has no account). ");
        assertChangesNothing(refused);
        root("scancel --user carl");

        site(FIRST, "--dry-run").succeeded();
        hosts.shellAsRoot(accountingHost, "test ! -e /etc/mysql && test ! -e /etc/slurm/slurmdbd.conf")
                .succeeded();
    }

    private void keepsTheJobs() {
        site(FIRST, "--save-scripts", folder + "/saved").succeeded();
        assertThat(root("squeue --noheader --format '%u %T'").lines())
                .containsExactlyInAnyOrder("alice RUNNING", "bob PENDING");
        root("touch /tmp/go");
        await("[ $(sacct -nPX --user alice,bob --format state | grep -c COMPLETED) = 2 ]");
        assertThat(root("sacct -nPX --user alice,bob --format user,account")).isEqualTo("alice|physics\nbob|teaching");
    }

    private void enforcesWhatIsDeclared() {
        assertThat(root(LEDGER))
                .contains("short|10|00:10:00|cpu=2,gres/gpu=1,mem=1.50G", "physics|alice|1|long,normal,short|");
        assertThat(root("sshare -nP --format account,rawshares")).contains("physics|30");
        submit("alice", "--qos short --time 10 --mem 100 --wrap true").succeeded();
        assertRefused("alice", "--qos short --time 11 --mem 100", "QOSMaxWallDurationPerJobLimit");
        assertRefused("alice", "--partition quick --time 11 --mem 100", "QOSMaxWallDurationPerJobLimit");
        assertRefused("alice", "--qos short --mem 2G", "QOSMaxMemoryPerUser");
        assertRefused("bob", "--qos long", "Invalid qos");
        assertRefused("carl", "", "Invalid account");
    }

    private void keepsThePasswordOnTheHost() {
        String password = onAccountingHost("sed -n 's/^StoragePass=//p' /etc/slurm/slurmdbd.conf");
        assertThat(password).hasSize(48);
        project.program("grep", "-rlF", password, "saved", System.getenv("HPCPLAY_STATE"))
                .exited(1);
        Tools.assertShellcheckPasses(project, "saved/" + accountingHost + ".sh");
        assertThat(onAccountingHost("ss -Hltn 'sport = :3306'"))
                .contains("127.0.0.1:3306")
                .hasLineCount(1);
        assertThat(onAccountingHost("mariadb -Ne 'SELECT @@innodb_lock_wait_timeout, @@innodb_snapshot_isolation'"))
                .isEqualTo("900\t0");
        assertChangesNothing(site(FIRST).succeeded());
    }

    private void followsTheDeclarationAndSparesTheRest() {
        root("sacctmgr -i add account guests fairshare=7 && sacctmgr -i add user carl account=guests");
        String before = root(LEDGER);
        assertThat(site(SECOND, "--dry-run").succeeded().output())
                .contains("Slurm account physics: fairshare 30 -> 1", "Slurm user dora: add to teaching");
        assertThat(root(LEDGER)).isEqualTo(before);

        site(SECOND).succeeded();
        assertThat(root(LEDGER).lines())
                .contains(
                        "short|0|00:05:00|",
                        "physics||1|normal,short|short",
                        "physics|alice|1|long|long",
                        "chemistry|alice|1|long|long",
                        "teaching|bob|1|long,normal,short|",
                        "teaching|dora|1|long,normal,short|",
                        "guests||7|long,normal,short|",
                        "guests|carl|1|long,normal,short|");
        assertThat(root("sacctmgr -nP show user alice format=defaultaccount")).isEqualTo("chemistry");
    }

    private void comesBackAfterAReboot() {
        Set<String> rebooted = new TreeSet<>(List.of(HEAD, accountingHost));
        project.write("reboot.yml", "- {hosts: all, gather_facts: false, become: true, tasks: [reboot: {}]}");
        hosts.hpcplay(folder + "/reboot.yml", "-i", folder + "/hosts", "--limit", String.join(",", rebooted))
                .succeeded();
        await("sacctmgr show cluster && runuser -u dora -- srun --chdir / --immediate=5 true");
        assertChangesNothing(site(SECOND).succeeded());
    }

    private Cluster.Run site(String variables, String... flags) {
        return site("[accounting]\n" + accountingHost + "\n", variables, List.of(flags));
    }

    private Cluster.Run site(String groups, String variables, List<String> flags) {
        Path inventory = hosts.inventory(folder, "[head]\nnode01\n[workers]\nnode01\n" + groups);
        project.write("group_vars/all.yml", variables);
        Stream<String> start = Stream.of("playbooks/site.yml", "-i", inventory.toString());
        return hosts.hpcplay(Stream.concat(start, flags.stream()).toArray(String[]::new));
    }

    private Cluster.Run submit(String user, String options) {
        return hosts.shellAsRoot(HEAD, "cd /tmp; runuser -u " + user + " -- sbatch --output /dev/null " + options);
    }

    private void assertRefused(String user, String options, String reason) {
        assertThat(submit(user, options + " --wrap true").exited(1).output()).contains(reason);
    }

    private static void assertChangesNothing(Cluster.Run run) {
        assertThat(run.recap().values()).as(run.output()).isNotEmpty().allMatch(recap -> recap.changed() == 0);
    }

    private void await(String condition) {
        root("for _ in $(seq 120); do " + condition + " && exit; sleep 0.5; done; exit 1");
    }

    private String root(String script) {
        return hosts.root(HEAD, script);
    }

    private String onAccountingHost(String script) {
        return hosts.root(accountingHost, script);
    }
}
