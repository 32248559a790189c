package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.Requests.printed;
import static hpcplay.transport.TransportException.Kind.REFUSED;
import static hpcplay.transport.TransportException.Kind.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class LoginIT extends SshLab {
    private final List<Process> agents = new ArrayList<>();

    @BeforeAll
    void addGuest() {
        addUser("guest", "sésame");
        asRoot("sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth");
    }

    @AfterEach
    void stopAgents() {
        agents.forEach(Process::destroy);
        agents.clear();
    }

    @Test
    void keysOfEachTypeLogIn() {
        for (String type : List.of("ed25519", "rsa", "ecdsa")) {
            assertThat(logIn(using(authorised(newKey("my " + type, "", "-t", type)))))
                    .isEqualTo("admin");
        }
    }

    @Test
    void aPassphraseIsAskedForOnceAndOnlyForAKeyThatIsAccepted() throws IOException {
        Path useless = newKey("useless", "other", "-t", "ed25519", "-a", "1");
        Path key = authorised(newKey("locked", "open up", "-t", "ed25519", "-a", "1"));
        Files.delete(Path.of(key + ".pub"));
        answers.addAll(List.of("typo", "open up"));
        assertThat(logInMany(4, configured(host, "IdentityFile " + useless + "\nIdentityFile " + key)))
                .containsOnly("admin");
        assertThat(questions).hasSize(2).allMatch(question -> question.contains(key.toString()));
    }

    @Test
    void anEncryptedPemKeyLogsIn() {
        Path key = authorised(newKey("pem", "open up", "-t", "rsa", "-b", "2048", "-m", "PEM"));
        answers.add("open up");
        assertThat(logIn(using(key))).isEqualTo("admin");
    }

    @Test
    void aRefusalSaysWhatIsWrongWithTheKey() {
        write(folder.resolve("junk"), "not a key");
        Path locked = authorised(newKey("locked", "open up", "-t", "ed25519", "-a", "1"));
        assertFails(REFUSED, () -> logIn(using(locked))).contains("needs its passphrase");
        assertFails(REFUSED, () -> logIn(using(folder.resolve("absent")))).contains("absent does not exist");
        assertFails(REFUSED, () -> logIn(using(folder.resolve("junk")))).contains("junk is not a private key");
    }

    @Test
    void aCertificateBesideTheKeyLogsIn() {
        Path authority = newKey("authority", "", "-t", "ed25519");
        asRoot("echo {} >/run/authority.pub", publicKey(authority));
        String server = startServer("TrustedUserCAKeys=/run/authority.pub");
        for (String type : List.of("ed25519", "rsa")) {
            Path key = newKey(type, "", "-t", type);
            here(Shell.of("ssh-keygen", "-q", "-s", authority.toString(), "-I", "me", "-n", "admin", key + ".pub"));
            assertThat(logIn(configured(server, "IdentityFile " + key))).isEqualTo("admin");
        }
    }

    @Test
    void theAgentLogsInUnlessIdentitiesOnlyIsSet() throws IOException {
        String agent = "IdentityFile none\nIdentityAgent " + startAgent(List.of(fleet.key()));
        assertThat(logIn(configured(host, agent))).isEqualTo("admin");
        assertFails(REFUSED, () -> logIn(configured(host, agent + "\nIdentitiesOnly yes")))
                .contains("no key to offer");
        assertThat(logIn(configured(host, agent + "\nIdentitiesOnly yes\nIdentityFile " + fleet.key() + ".pub")))
                .isEqualTo("admin");
        assertThat(logIn(configured(host, "IdentityAgent " + folder.resolve("gone"))))
                .isEqualTo("admin");
    }

    @Test
    void theConfiguredKeyGoesBeforeTheAgentsMany() throws IOException {
        List<Path> keys = new ArrayList<>();
        for (int i = 0; i < 7; i++) keys.add(newKey("key" + i, "", "-t", "ed25519"));
        String agent = "IdentityAgent " + startAgent(keys);
        assertThat(logIn(configured(host, agent))).isEqualTo("admin");
        Target.Ssh keyless = configured(startServer(), agent + "\nIdentityFile none");
        assertFails(REFUSED, () -> logIn(keyless)).contains("IdentitiesOnly=yes");
    }

    @Test
    void onlyTheAgentsKeysAreForwarded() throws IOException {
        Path key = newKey("forwarded", "", "-t", "ed25519", "-C", "");
        Path socket = startAgent(List.of(key));
        Connection connection = to(configured(host, "ForwardAgent yes\nIdentityAgent " + socket));
        assertThat(printed(connection, LOGIN, "ssh-add -L")).isEqualTo(publicKey(key));
    }

    @Test
    void aPasswordIsTriedOnceByEitherMethod() {
        for (String server : List.of(
                startServer("KbdInteractiveAuthentication=no"),
                startServer("KbdInteractiveAuthentication=yes"),
                startServer("KbdInteractiveAuthentication=yes", "PasswordAuthentication=no"))) {
            Target.Ssh guest = configured(server, "User guest\nIdentityFile none");
            assertFails(REFUSED, () -> logIn(guest)).contains("ansible_password");
            assertFails(REFUSED, () -> logIn(withPassword(guest, "mistaken")))
                    .contains("password was not accepted")
                    .doesNotContain("mistaken");
            assertThat(logIn(withPassword(guest, "sésame"))).isEqualTo("guest");
            assertThat(countInLog(server, "Failed password") + countInLog(server, "PAM: Authentication failure"))
                    .isEqualTo(1);
        }
        assertThat(questions).isEmpty();
    }

    @Test
    void aHostThatWantsHostBasedLoginIsExplained() {
        String server = startServer("HostbasedAuthentication=yes", "AuthenticationMethods=hostbased");
        assertFails(REFUSED, () -> logIn(configured(server, ""))).contains("no host-based");
    }

    /** Five refusals in a row would make a stock sshd turn away the good login too. */
    @Test
    @Tag("slow")
    void refusalsNeverAddUpToABan() {
        String server = startServer("PerSourcePenalties=yes");
        Target.Ssh stranger = configured(server, "IdentityFile " + newKey("stranger", "", "-t", "ed25519"));
        for (int i = 0; i < 5; i++) assertFails(REFUSED, () -> logIn(stranger));
        assertThat(logIn(configured(server, ""))).isEqualTo("admin");
        assertThat(countInLog(server, "drop connection")).isZero();
    }

    @Test
    void aHostThatIsStillBootingIsNotARefusal() {
        asRoot("echo 'System is booting up.' >/run/nologin");
        try {
            assertFails(UNREACHABLE, () -> logIn(configured(startServer(), ""))).contains("System is booting up.");
        } finally {
            asRoot("rm /run/nologin");
        }
    }

    @Test
    void algorithmsAndEnvironmentFollowTheConfiguration() {
        String server = startServer("Ciphers=aes256-ctr", "KexAlgorithms=ecdh-sha2-nistp256", "AcceptEnv=COLOUR");
        Connection connection = to(configured(server, "Compression yes\nSetEnv COLOUR=\"dark red\""));
        assertThat(printed(connection, LOGIN, "echo $COLOUR")).isEqualTo("dark red");
        assertFails(REFUSED, () -> logIn(configured(server, "Ciphers aes128-ctr")))
                .contains("no algorithm in common");
    }

    private Target.Ssh using(Path key) {
        return configured(host, "IdentityFile \"" + key + "\"");
    }

    private Path authorised(Path key) {
        asRoot("echo {} >>/home/admin/.ssh/authorized_keys", publicKey(key));
        return key;
    }

    private Path startAgent(List<Path> keys) throws IOException {
        Path socket = folder.resolve("agent");
        Process agent = new ProcessBuilder("ssh-agent", "-D", "-a", socket.toString()).start();
        agents.add(agent);
        here(Shell.script("until SSH_AUTH_SOCK={} ssh-add -q {}; do sleep 0.02; done", socket, keys));
        return socket;
    }
}
