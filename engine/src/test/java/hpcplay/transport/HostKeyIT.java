package hpcplay.transport;

import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.TransportException.Kind.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class HostKeyIT extends SshLab {
    private String name;
    private String key;
    private String otherKey;

    @BeforeEach
    void learnKeys() {
        name = "[" + host + "]:" + fleet.port();
        key = hostKey("ed25519");
        otherKey = publicKey(fleet.key());
        write(knownHosts(), "");
    }

    @Test
    void everyFormOfEntryIsUnderstood() {
        for (String entry : List.of(
                name + " " + key,
                host + " " + key,
                "other," + name + "\t" + key + " a comment",
                "[127.77.?.*]:* " + key,
                name + " " + otherKey + "\n" + name + " " + key,
                "# a comment\n\n" + name + " ssh-ed25519 damaged!\n|1|!|! " + key + "\n" + name + " " + key,
                name + " " + hostKey("rsa"),
                name + " " + hostKey("ecdsa"))) {
            write(knownHosts(), entry);
            assertThat(logIn(checking("yes"))).as(entry).isEqualTo("admin");
        }
    }

    @Test
    void hashedNamesAliasesAndTheGlobalFileCount() {
        Path global = folder.resolve("global");
        write(global, "pet " + key + "\n");
        here(Shell.of("ssh-keygen", "-H", "-f", global.toString()));
        assertThat(read(global)).startsWith("|1|");
        assertThat(logIn(configured(host, "HostKeyAlias Pet\nGlobalKnownHostsFile " + global)))
                .isEqualTo("admin");
    }

    @Test
    void entriesForOtherHostsDoNotCount() {
        for (String hosts : List.of("[" + host + "]:1", "*,!*127.77.*", "127x77x0x2")) {
            write(knownHosts(), hosts + " " + key);
            assertRefused(checking("yes")).contains("is not known");
        }
        assertThat(questions).isEmpty();
    }

    @Test
    void anUnknownKeyNeedsAYes() {
        assertRefused(checking("ask")).contains(fingerprint(), "StrictHostKeyChecking=accept-new");
        answers.add("no");
        assertRefused(checking("ask"));
        answers.add("yes");
        assertRefused(configured(host, "BatchMode yes"));
        assertThat(read(knownHosts())).isEmpty();
        questions.clear();

        assertThat(logInMany(5, checking("ask"))).containsOnly("admin");
        assertThat(questions).singleElement().asString().contains(fingerprint());
        assertThat(read(knownHosts())).isEqualTo(name + " " + key + "\n");
    }

    @Test
    @Tag("slow")
    void theOperatorMayThinkForLongerThanSshdWaits() {
        String server = startServer("LoginGraceTime=5");
        Prompt slow = new Prompt() {
            @Override
            public Optional<String> ask(String question) {
                asRoot("while pgrep -P $(cat {}); do sleep 0.1; done", "/run/" + server + ".pid");
                return Optional.of("yes");
            }

            @Override
            public Optional<String> askSecret(String question) {
                return Optional.empty();
            }
        };
        try (Connections patient = new Connections(slow)) {
            Connection connection = patient.to("node", configured(server, ""));
            assertThat(Requests.printed(connection, Account.LOGIN, "id -un")).isEqualTo("admin");
        }
    }

    @Test
    void aNewKeyIsAppendedInAFormThatSshReads() {
        for (String mode : List.of("accept-new", "no")) {
            write(knownHosts(), "# no newline");
            logIn(configured(host, "HashKnownHosts yes\nStrictHostKeyChecking " + mode));
            assertThat(read(knownHosts())).startsWith("# no newline\n|1|");
            assertThat(here(Shell.of(
                            "ssh-keygen", "-F", name, "-f", knownHosts().toString())))
                    .endsWith(key);
        }
    }

    @Test
    void aChangedKeyIsRefused() {
        String before = name + " " + otherKey + "\n";
        write(knownHosts(), before);
        answers.add("yes");
        for (String mode : List.of("yes", "ask", "accept-new")) {
            assertRefused(checking(mode)).contains("has changed", fingerprint(), knownHosts() + ":1", "ssh-keygen -f");
        }
        assertThat(read(knownHosts())).isEqualTo(before);
    }

    @Test
    void aKeyOfAnotherTypeIsNotNew() {
        String server = startServer("HostKey=/etc/ssh/ssh_host_ed25519_key");
        write(knownHosts(), "* " + hostKey("rsa"));
        assertRefused(configured(server, "StrictHostKeyChecking accept-new")).contains("has changed");
    }

    @Test
    void withCheckingOffAChangedKeyGetsNoPassword() {
        write(knownHosts(), name + " " + otherKey);
        assertThat(logIn(checking("no"))).isEqualTo("admin");
        addUser("guest", "sesame");
        Target.Ssh target = configured(host, "User guest\nIdentityFile none\nStrictHostKeyChecking no");
        assertRefused(withPassword(target, "sesame")).contains("no password is sent");
    }

    @Test
    void aRevokedKeyIsAlwaysRefused() {
        write(knownHosts(), name + " " + key + "\n@revoked * " + key);
        for (String mode : List.of("yes", "accept-new", "no")) {
            assertRefused(checking(mode)).contains("revoked in " + knownHosts() + ":2");
        }
    }

    @Test
    void anAuthorityVouchesOnlyForTheHostsItNamed() {
        asRoot("cd /run; cp /etc/ssh/ssh_host_ed25519_key.pub host.pub; ssh-keygen -q -N '' -t ed25519 -f ca");
        asRoot("ssh-keygen -q -s /run/ca -h -I host -n pet /run/host.pub");
        String server = startServer("HostCertificate=/run/host-cert.pub");
        String authority = asRoot("cat /run/ca.pub");
        write(knownHosts(), "@cert-authority * " + authority);
        assertThat(logIn(configured(server, "HostKeyAlias pet"))).isEqualTo("admin");
        assertRefused(configured(server, "HostKeyAlias stray")).contains("is not known");
        write(knownHosts(), "@cert-authority * " + authority + "\n@revoked * " + authority);
        assertRefused(configured(server, "HostKeyAlias pet")).contains("revoked");
    }

    private Target.Ssh checking(String mode) {
        return configured(host, "StrictHostKeyChecking " + mode);
    }

    private AbstractStringAssert<?> assertRefused(Target target) {
        return assertFails(REFUSED, () -> logIn(target)).startsWith("node: ");
    }
}
