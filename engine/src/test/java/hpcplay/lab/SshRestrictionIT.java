package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Who gets past a real sshd with pam_slurm_adopt. Containers have no cgroups to adopt a login into. */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SshRestrictionIT {
    private static final String HEAD = "node01";
    private static final String WORKER = "node02";
    private static final String RULES = "cat /etc/pam.d/*sshd*";
    private static final String NO_JOB = "you have no active jobs on this node";

    @TempDir
    static Path folder;

    private static Cluster lab;
    private static Path inventory;
    private static String stockRules;

    @BeforeAll
    static void boot() {
        lab = Cluster.up("ssh-restriction", Cluster.DEBIAN_12, HEAD, WORKER);
        new Project(folder).write("group_vars/all.yml", """
                slurm_restrict_ssh: true
                slurm_ssh_admin_groups: operators
                key: %s
                cluster_users:
                  - {name: alice, uid: 2001, ssh_keys: "{{ key }}"}
                  - {name: bob, uid: 2002, ssh_keys: "{{ key }}"}
                  - {name: olga, uid: 2003, ssh_keys: "{{ key }}", groups: [operators]}
                """.formatted(lab.publicKey()));
        inventory = lab.inventory(folder, "[head]\nnode01\n[workers]\nnode[01:02]\n");
        // SSSD's package adds this line, which ends the stack early for local users.
        onWorker("echo 'account sufficient pam_localuser.so' >>/etc/pam.d/common-account");
        stockRules = onWorker(RULES);
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void isRefusedWhereItCannotWork() {
        Cluster.Run flags = site("-e", "{slurm_conf: {prologflags: Alloc}}").exited(2);
        assertThat(flags.output()).contains("needs Contain among the PrologFlags");

        onWorker("echo 'UsePAM no' >/etc/ssh/sshd_config.d/test.conf");
        Cluster.Run sshd = site().exited(2);
        onWorker("rm /etc/ssh/sshd_config.d/test.conf");
        assertThat(sshd.output()).contains("needs 'UsePAM yes'");
        assertThat(sshd.recap(HEAD).changed()).isZero();
    }

    @Test
    @Order(2)
    void onlyThoseWithAJobAndTheExemptGetIn() {
        assertThat(site().succeeded().output())
                .contains("leaves node01 open", "a login is NOT held to its job's limits");
        assertThat(lab.shellAs("alice", WORKER, "true").exited(255).output()).contains(NO_JOB);
        for (String exempt : List.of("admin", "olga", "root"))
            lab.shellAs(exempt, WORKER, "true").succeeded();

        lab.shellAs("alice", HEAD, """
                        sbatch --nodelist=node02 --wrap 'sleep 600' &&
                        timeout 60 sh -c 'until scontrol show step | grep -q "[.]batch"; do sleep 1; done; sleep 2'""").succeeded();
        lab.shellAs("alice", WORKER, "true").succeeded();
        assertThat(lab.shellAs("bob", WORKER, "true").exited(255).output()).contains(NO_JOB);
        assertThat(site().succeeded().recap().values()).allMatch(host -> host.changed() == 0);
    }

    @Test
    @Order(3)
    void switchingItOffLeavesTheRulesAsTheyWereAndTheJobRunning() {
        site("-e", "slurm_restrict_ssh=false").succeeded();
        assertThat(onWorker(RULES)).isEqualTo(stockRules);
        assertThat(lab.shellAs("bob", WORKER, "squeue -h -o '%u %T'")
                        .succeeded()
                        .output())
                .contains("alice RUNNING");
    }

    @Test
    @Order(4)
    void rulesThatShutHpcplayOutAreTakenBack() {
        // A site's rule that refuses everybody once pam_slurm_adopt is named.
        onWorker("""
                echo '! grep -q pam_slurm_adopt /etc/pam.d/sshd' >/etc/gate
                sed -i '1i account required pam_exec.so quiet /bin/sh /etc/gate' /etc/pam.d/common-account""");
        assertThat(site().exited(2).output())
                .contains("a new login failed under the new rules, so they were taken back");
        lab.shell(WORKER, "true").succeeded();
        assertThat(onWorker(RULES)).isEqualTo(stockRules);
    }

    private static Cluster.Run site(String... flags) {
        return lab.play("playbooks/site.yml", inventory, flags);
    }

    private static String onWorker(String script) {
        return lab.root(WORKER, script);
    }
}
