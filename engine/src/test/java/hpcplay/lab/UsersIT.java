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

/** Users come and go on two hosts with one /home. libnss-extrausers is their directory. */
@Tag("lab")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UsersIT {
    private static final Path FIXTURES = Path.of("src/test/resources/users").toAbsolutePath();
    private static final List<String> NODES = List.of("node01", "node02");
    private static final String ALICE = "{name: alice, uid: 2001, groups: [research], ssh_keys: ['{{ public_key }}']}";
    private static final String BOB =
            "{name: bob, uid: 2002, comment: \"Bob O'Neil $(x)\", ssh_keys: '{{ public_key }}'}";
    private static final String DORA = "{name: dora, groups: [research], ssh_keys: ['{{ public_key }}']}";
    private static final String SNAPSHOT = "find /etc /home/ /var/lib/hpcplay -printf '%p %s %C@\\n' 2>&1 | sort";

    @TempDir
    static Path folder;

    private static Cluster lab;
    private static String publicKey;

    @BeforeAll
    static void boot() {
        lab = Cluster.up("users-story", Cluster.DEBIAN_13, NODES.toArray(String[]::new));
        publicKey = lab.publicKey();
        root("node01", "cp -a /home /srv/shared/home");
        onAll("""
                set -e
                mount --bind /srv/shared/home /home
                dpkg -i /srv/repo/libnss-extrausers_*.deb
                sed -i -E 's/^(passwd|group|shadow):.*/& extrausers/' /etc/nsswitch.conf
                cd /var/lib/extrausers
                echo 'dora:x:7001:7000::/home/dora:/bin/sh' >passwd
                echo 'dora:*:20000::::::' >shadow
                echo 'faculty:x:7000:' >group
                runuser -u admin -- sudo true""");
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void clashesOnAnyHostStopTheRunBeforeAnyChange() {
        root("node02", "useradd -M -u 2002 eve");
        List<String> before = onAll(SNAPSHOT);
        assertThat(users(ALICE + "," + BOB + ", {name: carol, uid: 7001}")
                        .exited(2)
                        .output())
                .contains(
                        "On node02, the uid 2002 of bob belongs to the user eve",
                        "On node[01-02], the uid 7001 of carol belongs to the user dora in the directory");
        assertThat(onAll(SNAPSHOT)).isEqualTo(before);
        root("node02", "userdel eve");
    }

    @Test
    @Order(2)
    void usersGetTheSameIdsAndOneHome() {
        String all = String.join(",", ALICE, BOB, DORA);
        List<String> before = onAll(SNAPSHOT);
        assertThat(changes(users(all, "--dry-run"))).containsExactly(2, 1);
        assertThat(onAll(SNAPSHOT)).isEqualTo(before);
        assertThat(changes(users(all, "--save-scripts", folder + "/scripts"))).containsExactly(2, 1);
        Tools.assertShellcheckPasses(new Project(folder), "scripts/node01.sh", "scripts/node02.sh");
        assertThat(changes(users(all))).containsExactly(0, 0);

        lab.shellAs("alice", "node01", "echo work >thesis; echo 'ssh-rsa OWN' >>.ssh/authorized_keys")
                .succeeded();
        assertThat(lab.shellAs("alice", "node02", "id; cat thesis; grep -h alice /etc/subuid /etc/subgid")
                        .output())
                .contains("uid=2001(alice) gid=2001(alice) groups=2001(alice),84283(research)\nwork\n"
                        + "alice:2278621184:65536\n".repeat(2));
        assertThat(lab.shellAs("dora", "node02", "id -Gn; grep -c ^dora /etc/passwd")
                        .output())
                .contains("faculty research\n0\n");
        assertThat(onAll("getent passwd bob")).allMatch(line -> line.contains(":Bob O'Neil $(x):"));
    }

    @Test
    @Order(3)
    void aRemovedUserIsShutOutAndKeepsTheirFilesAndMayReturn() {
        // alice keeps a copy of the key that is not marked as listed, so only the closed account can stop her.
        root("node01", "cat .ssh/authorized_keys >>/home/alice/.ssh/authorized_keys");
        users("").succeeded();
        for (String user : List.of("alice", "dora"))
            lab.shellAs(user, "node02", "true").exited(255);
        assertThat(root("node02", "stat -c %U /home/alice/thesis; id -Gn alice; cat /home/alice/.ssh/authorized_keys"))
                .isEqualTo("alice\nalice\nssh-rsa OWN\n" + publicKey);
        assertThat(changes(users(""))).containsExactly(0, 0);

        users(ALICE + ", {name: bob, state: forgotten}, {name: robert, uid: 2002, home: /home/bob}")
                .succeeded();
        assertThat(lab.shellAs("alice", "node02", "cat thesis; stat -c %U:%G /home/bob; grep -c bob /etc/subuid")
                        .output())
                .contains("work\nrobert:robert\n0\n");
    }

    @Test
    @Order(4)
    void aLinkInAHomeRedirectsNothing() {
        String guarded = "find /root/.ssh /etc/sudoers -printf '%p %U %m %s %T@\\n'";
        List<String> before = onAll(guarded);
        lab.shellAs("alice", "node01", "mv .ssh old && ln -s /root/.ssh .ssh && mkdir d && ln -s /etc/sudoers d/keys")
                .succeeded();

        assertThat(users(ALICE).succeeded().output())
                .contains("/home/alice/.ssh is a link to a folder that is closed to alice");
        Project project = new Project(folder).write("links.yml", """
                - hosts: node01
                  gather_facts: false
                  become: true
                  tasks:
                    - authorized_key: {user: alice, key: ssh-rsa NEW, follow: true, path: "/home/alice/{{ item }}"}
                      loop: [.ssh/authorized_keys, d/keys]
                """);
        assertThat(play(project.path("links.yml"), "").exited(2).output())
                .contains("closed to alice", "/home/alice/d/keys is not a file that alice can read");
        assertThat(onAll(guarded)).isEqualTo(before);
    }

    @Test
    void rootPutsKeysInPlaceForOthers() {
        root("node02", "useradd -m -u 3000 lee && mkdir -m 700 /home/lee/.ssh");
        Path playbook = FIXTURES.resolve("keys.yml");
        String before = root("node02", SNAPSHOT);
        assertThat(changes(play(playbook, "", "--dry-run"))).containsExactly(4);
        assertThat(root("node02", SNAPSHOT)).isEqualTo(before);
        assertThat(changes(play(playbook, "", "--save-scripts", folder + "/keys")))
                .containsExactly(4);
        Tools.assertShellcheckPasses(new Project(folder), "keys/node02.sh");
        assertThat(changes(play(playbook, ""))).containsExactly(0);

        for (String user : List.of("kim", "lee"))
            lab.shellAs(user, "node02", "true").succeeded();
        assertThat(root("node02", "stat -c '%U %a' /etc/ssh/keys /etc/ssh/keys/kim /home/lee/.ssh"))
                .isEqualTo("root 755\nkim 600\nlee 700");
    }

    /** Last, because site.yml changes more than the users. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aClashOnAShareThatTheRunMountsIsFoundBeforeAnyAccountIsMade() {
        root("node01", "mkdir -p /srv/shared/people/former && chown 2050 /srv/shared/people/former");
        String filer = """
                {"cluster_users_home": "/people",
                 "cluster_shares": [{"path": "/people", "source": "/srv/shared/people"}]}""";
        assertThat(play(Path.of("playbooks/site.yml"), "{name: nina, uid: 2050}", "-e", filer)
                        .exited(2)
                        .output())
                .contains("the uid 2050 of the new user nina owns /people/former");
        assertThat(onAll("getent passwd nina || :")).containsOnly("");
    }

    private static Cluster.Run users(String list, String... flags) {
        return play(FIXTURES.resolve("users.yml"), list, flags);
    }

    private static Cluster.Run play(Path playbook, String users, String... flags) {
        new Project(folder).write("group_vars/all.yml", """
                public_key: %s
                cluster_shares: [{path: /home, source: /srv/shared/home, type: none, options: bind}]
                cluster_users: [%s]
                """.formatted(publicKey, users));
        Path inventory = lab.inventory(folder, "[head]\nnode01\n[workers]\nnode02\n");
        return lab.play(playbook.toString(), inventory, flags);
    }

    private static List<Integer> changes(Cluster.Run run) {
        return run.succeeded().recap().values().stream()
                .map(Cluster.Recap::changed)
                .toList();
    }

    private static List<String> onAll(String script) {
        return NODES.stream().map(node -> root(node, script)).toList();
    }

    private static String root(String node, String script) {
        return lab.root(node, script);
    }
}
