package hpcplay.module.hpc.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.HostFailure;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountingTest {
    /** Besides what DECLARED gives, it has a QoS, a flag, a limit, an account and associations made by hand. */
    private static final String DATABASE = """
            == qos
            normal|0|||
            short|10|01:30:00|cpu=4,gres/gpu=2,mem=1.50G,node=3|DenyOnLimit,NoDecay
            vip|99|||
            == tres
            gres|gpu
            == users
            ann|lab
            Bob|hand
            nobody|users
            == effective
            root|||normal,short|
            lab|||normal,short|root
            lab|ann||normal,short,vip|
            lab|ann|gpu|short|
            hand|||normal,short|root
            hand|Bob||vip|
            users|||normal,short|root
            users|nobody||normal,short|
            == own
            root|||normal,short||1
            lab|||||10
            lab|ann||vip||1
            lab|ann|gpu|short|short|1
            hand|||||5
            hand|Bob||vip|vip|1
            users|||||1
            users|nobody||||1
            """;

    private static final String DECLARED = """
            slurm_qos:
              - {name: Short, priority: '10', max_wall: 90, max_cpus_per_user: 4, max_memory_per_user: 1536, max_gpus_per_user: 2}
            slurm_accounts: [{name: LAB, fairshare: 10}]
            cluster_users: [{name: ann, account: Lab}, {name: Bob}]
            """;

    private final AccountingSite site = new AccountingSite().declaring(DECLARED);

    @Test
    void anEmptyDatabaseGetsAllInAnOrderThatWorksAndThenNothing() {
        site.group("staff", "cy", "dee", "ann").declaring("""
                slurm_accounts: [{name: staff, group: staff, qos: [short, normal]}, {name: lab, fairshare: 10}]""");
        ModuleDriver.Run run = site.keep(false);
        assertThat(AccountingSite.calls(run))
                .containsExactly(
                        "add cluster name=c",
                        "add qos name=short priority=10 maxwall=90 maxtresperuser=cpu=4,mem=1536 flags+=DenyOnLimit",
                        "modify cluster where name=c set qos+=short",
                        "add account name=staff cluster=c qos=normal,short defaultqos=short fairshare=1",
                        "add account name=lab cluster=c fairshare=10",
                        "add account name=users cluster=c fairshare=1",
                        "add user name=ann cluster=c account=lab",
                        "add user name=Bob,nobody cluster=c account=users",
                        "add user name=cy,dee cluster=c account=staff",
                        "add user name=ann cluster=c account=staff");
        assertThat(run.result().get("gpu_limits_wait")).contains(Value.TRUE);
        assertThat(AccountingSite.calls(site.keep(true)))
                .containsExactly("modify qos where name=short set maxtresperuser=gres/gpu=2");
        assertThat(site.keep(true).changes()).isEmpty();
    }

    @Test
    void otherSpellingsAndWhatWasMadeByHandAreNoChange() {
        assertThat(site.database(DATABASE).notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"16G,16G", "16384,16G", "16 GiB,16G", "16gb,16G", "1.5T,1536G", "0.1G,103M", "512m,512M"})
    void readsSizes(String written, String shown) {
        site.declaring("slurm_qos: [{name: q, max_memory_per_user: " + written + "}]");
        assertThat(site.notes()).anyMatch(note -> note.contains("max_memory_per_user " + shown + ","));
    }

    @Test
    void aLimitThatIsLeftOutIsLiftedAndCanBeRolledBack() {
        site.database(DATABASE).declaring("slurm_qos: [{name: short, max_wall: '2-0', max_cpus_per_user: 4}]");
        Command command = (Command) site.keep(false).changes().get(0);
        assertThat(command.description())
                .containsExactly(
                        new Difference.Note(
                                "QoS short",
                                "priority 10 -> 0, max_wall 01:30:00 -> 2-00:00:00, max_memory_per_user 1536M -> none, max_gpus_per_user 2 -> none"));
        assertThat(command.script().text()).endsWith("set priority=0 maxwall=2880 maxtresperuser=mem=-1,gres/gpu=-1");
        assertThat(command.replay().inverse().orElseThrow().script().text())
                .endsWith("set priority=10 maxwall=90 maxtresperuser=mem=1536,gres/gpu=2");
    }

    @Test
    void aRestrictionComesAndGoesAndLeavesAGrantMadeByHand() {
        site.database(DATABASE).declaring("slurm_accounts: [{name: lab, fairshare: 10, qos: short}]");
        assertThat(site.notes())
                .containsExactly(
                        "Slurm user ann: QoS in lab: normal,short,vip -> short,vip (default short)",
                        "Slurm account lab: QoS inherited -> short (default short)");
        site.declaring("cluster_users: [{name: ann, account: lab, qos: normal}]");
        assertThat(AccountingSite.calls(site.keep(false)))
                .containsExactly(
                        "modify user where name=ann cluster=c account=lab 'partition=\"\"' set qos=normal defaultqos=normal");
        assertThat(site.declaring(DECLARED).notes())
                .containsExactly(
                        "Slurm user ann: QoS in lab: normal (default normal) -> inherited",
                        "Slurm account lab: QoS short (default short) -> inherited");
    }

    @Test
    void aUserWhoMovesGetsANewDefaultUnlessItWasSetByHand() {
        site.database(DATABASE).group("staff", "Bob", "nobody").declaring("""
                slurm_accounts: [{name: lab, fairshare: 10}, {name: new, group: staff}]
                cluster_users: [{name: ann, account: new}]""");
        assertThat(site.notes())
                .filteredOn(note -> note.contains("default account"))
                .containsExactly(
                        "Slurm user ann: default account lab -> new",
                        "Slurm user nobody: default account users -> new");
    }

    @Test
    void aGroupHasTheMembersThatTheRunWillGiveIt() {
        site.group("staff", "old", "gone", "o'hara").declaring("""
                slurm_accounts: [{name: lab, group: [staff, made, fresh]}]
                cluster_users: [{name: ann, groups: made}, {name: bo, group: staff}, {name: gone, state: absent}]""");
        Result result = site.survey("");
        assertThat(PythonText.str(result.get("survey").orElseThrow()))
                .contains("{'staff': ['bo', 'old'], 'made': ['ann'], 'fresh': []}");
        assertThat(result.directives().toString()).contains("'o'hara' of the group staff gets no account");

        site.declaring("slurm_accounts: [{name: lab, group: stuff}]");
        assertThatThrownBy(() -> site.survey(""))
                .hasMessageContaining("the group 'stuff', which the head does not know");
    }

    @Test
    void aLargeGroupTakesFewCommands() {
        site.database(DATABASE)
                .group("all", IntStream.range(0, 1200).mapToObj(i -> "u" + i).toArray(String[]::new))
                .declaring("slurm_accounts: [{name: lab, fairshare: 10, group: all}]");
        assertThat(site.keep(false).changes()).hasSize(3);
    }

    @Test
    void enforcementNamesThoseWhomItWouldShutOut() {
        site.database(DATABASE).controller("""
                == answers
                yes
                == jobs
                 ann|R|(null)|(null)
                 ann|PD|(null)|old|project
                 Bob|PD|normal|hand
                 Bob|R|short|HAND
                 cy|R|(null)|(null)
                 cy|PD|(null)|(null)
                == enforce
                none
                """);
        site.gate("");
        assertThatThrownBy(() -> site.gate("associations,limits,qos"))
                .hasMessageContaining(
                        "jobs: Bob (may not use the QoS 'normal'), ann (is not in the account 'old|project'),"
                                + " cy (has no account). ")
                .hasMessageContaining("slurm_accounting_enforce: false");
    }

    @Test
    void underEnforcementOnlyANewObstacleCounts() {
        site.database(DATABASE)
                .controller("== answers\nyes\n== jobs\n cy|PD||\n ann|PD|short|lab\n== enforce\nassociations\n");
        site.gate("qos");
        site.declaring("cluster_users: [{name: ann, account: lab, qos: normal}, {name: cy, state: absent}]");
        site.database(DATABASE.replace("lab|ann|gpu|", "hand|ann|gpu|"));
        assertThatThrownBy(() -> site.gate("qos")).hasMessageContaining("jobs: ann (may not use the QoS 'short'). ");
    }

    @Test
    void enforcementDoesNotStartWhileTheQueueCannotBeRead() {
        site.controller("== has run\nyes\n");
        site.gate("");
        assertThatThrownBy(() -> site.gate("safe")).hasMessageContaining("the controller does not answer");
        site.controller("== has run\nyes\n== enforce\nlimits\n").gate("safe");
    }

    @Test
    void theDatabaseTakesTheControllersIdUnlessAnotherControllerUsesIt() {
        site.database(DATABASE).controller("== cluster\nc|1234\n").answering(ClusterId.class, "77\t10.9.9.9\n");
        assertThatThrownBy(() -> site.gate(""))
                .hasMessageContaining("another cluster named 'c', whose controller is at 10.9.9.9");

        site.answering(ClusterId.class, "77\t10.0.0.1\n").gate("");
        assertThat(site.notes()).containsExactly("cluster c: take the controller's cluster id 1234");
        assertThat(site.notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            slurm_qos: short                                      | 'slurm_qos' must be a list
            slurm_qos: [short]                                    | an entry of slurm_qos must be a mapping
            slurm_qos: [{priority: 1}]                            | needs 'name'
            slurm_qos: [{name: 'a,b'}]                            | 'name' must be up to 64 letters
            slurm_qos: [{name: a}, {name: A}]                     | slurm_qos names 'a' twice
            slurm_qos: [{name: a, maxwall: '10'}]                 | did you mean 'max_wall'?
            slurm_qos: [{name: a, max_wall: 2 days}]              | QoS 'a': 'max_wall' must be a time above zero
            slurm_qos: [{name: a, max_wall: 12:00:00}]            | must be in quotes
            slurm_qos: [{name: a, max_memory_per_user: lots}]     | must be a size above zero
            slurm_qos: [{name: a, max_memory_per_user: 0G}]       | must be a size above zero
            slurm_qos: [{name: a, max_memory_per_user: 9999999P}] | must be a size above zero
            slurm_qos: [{name: a, max_cpus_per_user: 0}]          | a whole number from 1
            slurm_qos: [{name: a, priority: -1}]                  | a whole number from 0
            slurm_accounts: [{name: lab}, {name: Lab}]            | slurm_accounts names 'lab' twice
            slurm_accounts: [{name: root}]                        | is Slurm's own
            slurm_accounts: [{name: lab, fairshare: half}]        | 'fairshare' must be a whole number
            slurm_accounts: [{name: lab, qos: shrot}]             | declared in slurm_qos, not 'shrot'; did you mean 'short'?
            slurm_accounts: [{name: lab, qos: []}]                | or left out to allow all
            slurm_accounts: [{name: lab, group: 'a:b'}]           | the name of a Unix group
            slurm_default_account: 'a b'                          | 'slurm_default_account' must be
            cluster_users: [{name: ann, account: [lab, lba]}]     | user 'ann': 'account' must be declared in slurm_accounts
            cluster_users: [{name: ann, qos: vip}]                | user 'ann': 'qos' must be declared in slurm_qos
            """)
    void contradictionsAreRefused(String variables, String message) {
        assertThatThrownBy(() -> site.declaring(variables).check(true))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            slurm_qos: [{name: a}]                   | slurm_qos needs accounting
            slurm_accounts: [{name: a}]              | slurm_accounts needs accounting
            cluster_users: [{name: ann, account: a}] | the 'account' of the user ann needs accounting
            """)
    void nothingOfItIsTakenWithoutAnAccountingHost(String variables, String message) {
        AccountingSite plain = new AccountingSite().declaring("{slurm_qos: null, cluster_users: [{name: ann}]}");
        plain.check(false);
        assertThatThrownBy(() -> plain.declaring(variables).check(false)).hasMessageContaining(message);
    }
}
