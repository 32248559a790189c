package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.Requests.awaitDeath;
import static hpcplay.transport.Requests.printed;
import static hpcplay.transport.Requests.script;
import static hpcplay.transport.Requests.within;
import static hpcplay.transport.TransportException.Kind.SUDO_FAILED;
import static hpcplay.transport.TransportException.Kind.TIMED_OUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

final class SudoIT extends SshLab {
    /** If it ever reached a shell, it would leave a file. */
    private static final String PASSWORD = "touch /tmp/password-ran # é'";

    @BeforeAll
    void addUsers() {
        for (String user : List.of("asked", "stranger", "terminal")) addUser(user, PASSWORD);
        asRoot(
                "chmod 700 /home/admin; printf '%s\\n' {} >/etc/sudoers.d/tests",
                List.of("asked ALL=(ALL) ALL", "terminal ALL=(ALL) NOPASSWD:ALL", "Defaults:terminal requiretty"));
        // A wrong password costs two seconds otherwise.
        asRoot("sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth");
    }

    @Test
    void eachAccountKeepsOneShell() {
        Connection connection = to(fleet.target(1, "admin"));
        String first = printed(connection, sudo("root"), "echo $(id -un) $HOME $$");
        assertThat(printed(connection, LOGIN, "id -un")).isEqualTo("admin");
        assertThat(printed(connection, sudo("root"), "echo $(id -un) $HOME $$"))
                .isEqualTo(first)
                .startsWith("root /root ");
    }

    @Test
    void anotherUserStartsInADirectoryThatTheyCanRead() {
        Connection connection = to(fleet.target(1, "admin"));
        assertThat(printed(connection, sudo("stranger"), "echo $HOME $PWD")).isEqualTo("/home/stranger /home/stranger");
        assertThat(printed(connection, sudo("nobody"), "find . -maxdepth 0 && pwd"))
                .isEqualTo(".\n/");
    }

    @Test
    void flagsReachSudo() {
        Account account = new Account.Sudo("stranger", Optional.of(PASSWORD), List.of("-H", "-S", "-n", "-i"));
        asRoot("echo 'echo welcome; export PROFILE=read' >>/home/stranger/.profile");
        assertThat(printed(to(fleet.target(1, "asked")), account, "echo $PROFILE"))
                .isEqualTo("read");
    }

    @Test
    void aPasswordIsSentOnlyWhenSudoAsks() {
        for (String user : List.of("asked", "admin")) {
            assertThat(printed(to(fleet.target(1, user)), sudo("root", PASSWORD), "id -un"))
                    .isEqualTo("root");
        }
        assertThat(asRoot("ls /tmp; ps -eww -o args")).doesNotContain("password-ran");
    }

    @Test
    void eachRefusalNamesItsCause() {
        assertRefused("asked", sudo("root"), "a password is needed");
        assertRefused("asked", sudo("root", "mistaken"), "the password is wrong");
        assertRefused("asked", sudo("root", "two\nlines"), "line break");
        assertRefused("stranger", sudo("root", PASSWORD), "sudoers does not let");
        assertRefused("terminal", sudo("root"), "!requiretty");
        assertRefused("admin", sudo("ghost"), "unknown user ghost");
    }

    @Test
    void onlyAChangeOfUserNeedsSudoInstalled() {
        asRoot("mv /usr/bin/sudo /usr/bin/hidden");
        try {
            assertThat(printed(to(fleet.target(1, "root")), sudo("root"), "id -un"))
                    .isEqualTo("root");
            assertRefused("admin", sudo("root"), "sudo is not installed");
        } finally {
            asRoot("mv /usr/bin/hidden /usr/bin/sudo");
        }
    }

    @Test
    void aPromptThatIsNotOursIsShown() {
        Account account = new Account.Sudo("root", Optional.of(PASSWORD), List.of());
        asRoot(
                "printf '%s\\n' {} >/usr/local/bin/sudo; chmod +x /usr/local/bin/sudo",
                List.of("#!/bin/sh", "printf 'Token code: ' >&2; read code"));
        try {
            Connection connection = to(configured(host, "", "-oConnectTimeout=2"));
            assertFails(SUDO_FAILED, () -> connection.run(account, script(":"))).contains("in time", "Token code:");
        } finally {
            asRoot("rm /usr/local/bin/sudo");
        }
    }

    @Test
    void aDeadlineKillsRootsCommandAndLeavesNoSudo() {
        Connection connection = to(fleet.target(1, "asked"));
        Account root = sudo("root", PASSWORD);
        String sudoProcess = printed(connection, root, "echo $PPID");
        Request slow = within(Duration.ofSeconds(1), script("sleep 100 & echo $! >/run/slow; wait"));
        assertFails(TIMED_OUT, () -> connection.run(root, slow)).contains("was killed");
        awaitDeath(connection, root, asRoot("cat /run/slow"));
        awaitDeath(connection, root, sudoProcess);
    }

    @Test
    void moreAccountsThanSessionsTakeTurns() {
        List<String> users = List.of(
                "root", "daemon", "bin", "sys", "games", "man", "lp", "mail", "news", "uucp", "proxy", "backup");
        for (String server : List.of(host, startServer("MaxSessions=2"))) {
            Connection connection = to(configured(server, ""));
            assertThat(atOnce(users.size(), i -> printed(connection, sudo(users.get(i)), "id -un")))
                    .isEqualTo(users);
        }
    }

    private void assertRefused(String login, Account account, String cause) {
        Connection connection = to(fleet.target(1, login));
        assertFails(SUDO_FAILED, () -> connection.run(account, script(":")))
                .startsWith("node: cannot become")
                .contains(cause)
                .doesNotContain(PASSWORD, "mistaken");
        assertThat(printed(connection, LOGIN, "id -un")).isEqualTo(login);
    }

    private static Account sudo(String user) {
        return new Account.Sudo(user, Optional.empty(), List.of());
    }

    private static Account sudo(String user, String password) {
        return new Account.Sudo(user, Optional.of(password), List.of());
    }
}
