package hpcplay.module.hpc.users;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Json;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsersPlanTest {
    private static final String ALICE = "alice:2001:2001::/home/alice:/bin/bash";
    private static final String ALICE_LISTED = "user:alice:local:listed:2001:2001:/home/alice:2278621184+65536:lab";
    private static final String RECORD = "/var/lib/hpcplay/users: record the users";

    private final Machines hosts = new Machines(3);

    @Test
    void givesANewUserAndANewGroupTheSameIdsEverywhere() {
        Fields plan = hosts.plan("{name: alice, uid: '2001', groups: 'research, sudo', account: lab}");
        assertThat(hosts.changes("n3", plan))
                .containsExactly(
                        RECORD,
                        "group alice: create with gid 2001",
                        "group research: create with gid 84283",
                        "user alice: create with uid 2001, in research, sudo");
        assertThat(plan.text("ledger")).contains(":/home/alice:2278621184+65536:");
    }

    @Test
    void aGroupTakesTheGidThatSomeHostHasOrOneThatNoHostHas() {
        hosts.on("n2", "group", "lab:5000:", "squatter:84283:");
        Fields groups = new Fields(
                "groups",
                hosts.plan("", "lab, research, {name: staff, gid: 6000}").get("groups"));
        assertThat(List.of(groups.number("lab"), groups.number("research"), groups.number("staff")))
                .containsExactly(5000L, 92202L, 6000L);
    }

    @Test
    void reportsEveryClashTogetherWithLikeHostsFolded() {
        hosts.on("n2", "passwd", "eve:2001:100::/home/eve:/bin/sh")
                .on("n3", "passwd", "eve:2001:100::/home/eve:/bin/sh", "bob:3000:3000::/home/bob:/bin/sh")
                .on("n1", "group", "lab:5000:")
                .on("n3", "group", "lab:5001:");
        assertThatThrownBy(() -> hosts.plan("""
                        {name: alice, uid: 2001, groups: [lab]}, {name: bob, uid: 2002},
                          {name: carol, uid: 2002}, {name: dave, uid: 2004, ssh_key: x}"""))
                .hasMessageContainingAll(
                        "On n[2-3], the uid 2001 of alice belongs to the user eve",
                        "On n3, the user bob has the uid 3000, not 2002",
                        "On n3, the group lab has the gid 5001, not 5000",
                        "carol cannot have the uid 2002, which belongs to bob",
                        "the user dave has no key 'ssh_key'; did you mean 'ssh_keys'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            alice                                              | must be a mapping
            {uid: 2001}                                        | needs 'name'
            {name: alice}                                      | alice needs a 'uid'
            {name: 'a;b', uid: 2001}                           | 'a;b' must be made of letters
            {name: '-a', uid: 2001}                            | '-a' must be made of letters
            {name: 'a b', uid: 2001}                           | no directory has the user 'a b'
            {name: alice, uid: 999}                            | 'uid' must be from 1000
            {name: alice, uid: 65534}                          | neither 65534 nor 65535
            {name: alice, uid: many}                           | 'uid' must be a whole number
            {name: alice, uid: 64030}                          | which belongs to slurm
            {name: slurm, uid: 2001}                           | slurm is the name of a service's account
            {name: root}                                       | root is an account of the system
            {name: nobody, state: absent}                      | nobody is an account of the system
            {name: root, state: forgotten}                     | root is an account of the system
            {name: a, uid: 2001}, {name: a, uid: 2001}         | cluster_users lists a twice
            {name: alice, uid: 2001, gid: 27}                  | the gid 27 of alice belongs to the group sudo
            {name: alice, uid: 2001, gid: 5, group: x}         | 'gid' or 'group', not both
            {name: sudo, uid: 2001}                            | the group sudo has the gid 27, not 2001
            {name: alice, uid: 2001, groups: [100]}            | the group '100' must be made of
            {name: alice, uid: 2001, comment: 'a:b'}           | 'comment' must be one line
            {name: alice, uid: 2001, shell: bash}              | 'shell' must be an absolute path
            {name: alice, uid: 2001, home: /home/../etc}       | 'home' must be an absolute path
            {name: alice, uid: 2001, state: gone}              | present, absent or forgotten
            {name: alice, uid: 2001, ssh_keys: [~/a.pub]}      | use lookup('file', PATH)
            {name: a, uid: 2001}, {name: b, uid: 2002, home: /home/a/} | a and b have the same home
            {name: admin, state: absent}                       | hpcplay logs in as admin
            {name: admin, state: forgotten}                    | hpcplay logs in as admin
            {name: admin, shell: /usr/sbin/nologin}            | could not with the shell
            """)
    void refuses(String users, String message) {
        assertThatThrownBy(() -> hosts.plan(users))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesToHandOldFilesToANewUser() {
        hosts.on("n1", "homes", "2001:/home/former", "3000:/home/bob", "2003:/home/carol");
        assertThatThrownBy(
                        () -> hosts.plan("{name: alice, uid: 2001}, {name: bob, uid: 2002}, {name: carol, uid: 2003}"))
                .hasMessageContainingAll(
                        "the uid 2001 of the new user alice owns /home/former",
                        "/home/bob belongs to the uid 3000, not to bob (2002)")
                .hasMessageNotContaining("carol");
    }

    @Test
    void spreadsAnAccountThatOneHostHasWithItsGroupHomeAndSubordinateIds() {
        hosts.on("n2", "passwd", "alice:1500:100:Alice:/data/alice:/bin/zsh")
                .on("n2", "group", "users:100:")
                .on("n2", "subordinate", "alice:165536:65536");
        Fields plan = hosts.plan("{name: alice}");
        assertThat(plan.text("ledger")).contains("user:alice:local:listed:1500:100:/data/alice:165536+65536:");
        assertThat(hosts.changes("n1", plan))
                .containsExactly(RECORD, "group users: create with gid 100", "user alice: create with uid 1500");
        assertThat(hosts.changes("n2", plan)).containsExactly(RECORD);
    }

    @Test
    void subordinateIdsNeverOverlap() {
        hosts.on("n1", "subordinate", "alice:165536:65536").on("n2", "subordinate", "eve:200000:10");
        Fields plan = hosts.plan("{name: alice, uid: 2001}, {name: bob, uid: 34001}");
        assertThat(plan.text("ledger")).contains("alice:2278621184+65536", "bob:2278686720+65536");
        assertThat(plan.texts("notes")).singleElement().asString().contains("alice", "podman system migrate");

        hosts.all("ledger", ALICE_LISTED).on("n3", "subordinate", "eve:2278621190:10");
        assertThatThrownBy(() -> hosts.plan("{name: alice, uid: 2001}"))
                .hasMessageContaining("On n3, the subordinate ids 'eve:2278621190:10' overlap those of alice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{name: alice, state: Absent}"})
    void closesARemovedUserAndKeepsTheGroupsThatItDidNotGive(String users) {
        withAlice();
        assertThat(hosts.changes("n2", hosts.plan(users)))
                .containsExactly(
                        "user alice: leave lab", "user alice: close the account; its files and its uid stay", RECORD);
    }

    @Test
    void aRemovedUsersUidIsFreeOnlyOnceTheyAreForgotten() {
        withAlice();
        assertThatThrownBy(() -> hosts.plan("{name: bob, uid: 2001}"))
                .hasMessageContaining("bob cannot have the uid 2001, which belongs to alice, who was removed");
        assertThat(hosts.changes("n1", hosts.plan("{name: bob, uid: 2001}, {name: alice, state: forgotten}")))
                .containsSubsequence(
                        "user alice: delete the account and free the uid 2001; its files stay",
                        "user bob: create with uid 2001");
    }

    @Test
    void oneHostsLedgerIsEnoughToKeepAUid() {
        hosts.on("n3", "ledger", ALICE_LISTED);
        assertThatThrownBy(() -> hosts.plan("{name: bob, uid: 2001}")).hasMessageContaining("belongs to alice");
    }

    @Test
    void theDeploymentAccountLosesNothingWhenItsEntryIsDropped() {
        hosts.all("ledger", "user:admin:local:listed:1000:1000:/home/admin:100000+65536:sudo");
        Fields plan = hosts.plan("");
        assertThat(hosts.changes("n1", plan)).containsExactly(RECORD);
        assertThat(plan.get("homes")).isEqualTo(Value.Dict.EMPTY);
    }

    @Test
    void theDeploymentAccountKeepsTheHomeThatItHasOnEachHost() {
        Machines mixed = new Machines(2, "deploy")
                .all("group", "deploy:1500:")
                .on("n1", "passwd", "deploy:1500:1500::/home/deploy:/bin/sh")
                .on("n2", "passwd", "deploy:1500:1500::/var/local/home/deploy:/bin/sh");
        Fields plan = mixed.plan("{name: deploy}");
        assertThat(mixed.changes("n2", plan)).containsExactly(RECORD);
        assertThat(plan.texts("notes")).isEmpty();

        Fields named = mixed.plan("{name: deploy, home: /home/deploy}");
        assertThat(mixed.changes("n2", named)).containsExactly(RECORD);
        assertThat(named.texts("notes"))
                .containsExactly("On n2, hpcplay logs in as deploy, whose home stays /var/local/home/deploy.");
    }

    @Test
    void anyOtherAccountNeedsOneHome() {
        hosts.all("group", "alice:2001:")
                .on("n1", "passwd", ALICE)
                .on("n2", "passwd", "alice:2001:2001::/data/alice:/bin/bash");
        assertThatThrownBy(() -> hosts.plan("{name: alice}")).hasMessageContaining("the home of alice is /data/alice");
        assertThat(hosts.changes("n2", hosts.plan("{name: alice, home: /home/alice}")))
                .contains("user alice: home /data/alice -> /home/alice; no file is moved");
    }

    @Test
    void neverMakesALocalEntryForWhatADirectoryHasOrHad() {
        hosts.on("n2", "directory passwd", "dora:7001:7000::/home/dora:/bin/sh")
                .on("n2", "directory group", "faculty:7000:");
        String dora = "{name: dora, uid: 7001, groups: [lab, faculty]}";
        Fields plan = hosts.plan(dora, "{name: lab, gid: 5000}");
        assertThat(hosts.changes("n1", plan)).containsExactly(RECORD, "group lab: create with gid 5000");
        assertThat(hosts.changes("n2", plan)).endsWith("user dora: join lab").hasSize(3);
        assertThat(plan.texts("notes")).anyMatch(note -> note.startsWith("On n[1,3], the user dora is unknown"));

        Machines cutOff = new Machines(1).all("ledger", plan.text("ledger")).all("group", "lab:5000:");
        assertThat(cutOff.changes("n1", cutOff.plan(dora))).isEmpty();
        assertThat(cutOff.changes("n1", cutOff.plan("{name: dora, local: true}")))
                .contains("user dora: create with uid 7001");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: dora, uid: 2001}         | the user dora has the uid 7001 in the directory, not 2001
            {name: alice, uid: 7001}        | the uid 7001 of alice belongs to the user dora in the directory
            {name: dora, shell: /bin/bash}  | which has another 'shell'
            {name: dora, local: true}       | dora is in a directory, so cannot be local
            {name: erik, uid: 7002}         | the directory calls the user erik 'Erik@example.org'
            """)
    void refusesWhatContradictsTheDirectory(String users, String message) {
        hosts.all("directory passwd", "dora:7001:7000::/home/dora:/bin/sh", "Erik@example.org:7009:7000::/e:/bin/sh");
        assertThatThrownBy(() -> hosts.plan(users)).hasMessageContaining(message);
    }

    @Test
    void warnsOfWhatWouldKeepAUserOut() {
        hosts.on("n2", "missing shells", "/bin/tcsh");
        assertThat(hosts.plan("{name: alice, uid: 2001, shell: /bin/tcsh, ssh_keys: ssh-ed25519 AAAAC3NzaC1lZDI1}")
                        .texts("notes"))
                .containsExactly(
                        "On n2, the shell /bin/tcsh is not installed, so its users cannot log in there.",
                        "a key of alice is damaged or cut short, so sshd will ignore it.");
    }

    @Test
    void manyUsersCostOneRoundTripForTheirAccountsAndOneForTheirHomes() {
        Machines one = new Machines(1);
        Fields plan = one.plan(IntStream.range(2000, 2200)
                .mapToObj(uid -> "{name: u" + uid + ", uid: " + uid + ", create_home: false}")
                .collect(joining(", ")));
        String ledger = plan.text("ledger").replaceAll("\\d+\\+65536", "");
        String passwd = IntStream.range(2000, 2200)
                .mapToObj(uid -> "u%d:%d:%d::/home/u%d:/bin/sh\n".formatted(uid, uid, uid, uid))
                .collect(joining());
        CannedHost host = new CannedHost()
                .says(question -> true, CannedHost.reply(0, ""))
                .says(
                        AccountProbe.class::isInstance,
                        CannedHost.reply(0, "== passwd\n" + passwd + "== ledger\n" + ledger));

        String accounts = "{ledger: %s, groups: {}, logins: {}, forgotten: [], shell: a, closed_shell: b}";
        assertThat(host.run("cluster_accounts", accounts.formatted(Json.write(Value.of(ledger))))
                        .changes())
                .isEmpty();
        Value homes = new Fields("homes", plan.get("homes")).get("/home");
        assertThat(host.run("cluster_homes", "homes: " + Json.write(homes)).changes())
                .isEmpty();
        assertThat(host.roundTrips()).isEqualTo(2);
    }

    @Test
    void findsTheOneClashAmongManyUsersOnManyHosts() {
        Machines many = new Machines(500);
        List<String> users = new ArrayList<>();
        for (int uid = 2000; uid < 2200; uid++) {
            users.add("{name: u%d, uid: %d}".formatted(uid, uid));
            many.all("passwd", "u%d:%d:%d::/home/u%d:/bin/sh".formatted(uid, uid, uid, uid));
        }
        many.on("n437", "group", "old:2150:");
        assertThatThrownBy(() -> many.plan(String.join(", ", users)))
                .hasMessageEndingWith(":\n- On n437, the gid 2150 of u2150 belongs to the group old;"
                        + " list an id that is free on all hosts.");
    }

    private void withAlice() {
        hosts.all("passwd", ALICE)
                .all("group", "alice:2001:", "lab:5000:alice", "video:44:alice")
                .all("ledger", ALICE_LISTED);
    }
}
