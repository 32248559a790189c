package hpcplay.module.hpc.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module on PAM files in a folder. SshRestrictionIT puts them under a real sshd. */
class SshRestrictionTest {
    private static final String SSHD = "@include common-account\n@include common-session\n@include common-session-x\n";
    private static final String SESSION = """
            session required pam_unix.so
            -session\toptional\tpam_systemd.so
            #session optional pam_systemd.so
            """;

    @TempDir
    Path folder;

    private final LocalHost host = new LocalHost();

    @BeforeEach
    void writeRules() throws IOException {
        Files.writeString(folder.resolve("sshd"), SSHD);
        Files.writeString(folder.resolve("common-session"), SESSION);
    }

    @AfterEach
    void disconnect() {
        host.close();
    }

    @Test
    void restrictsOnceAndLiftsWithoutATrace() {
        assertThat(host.predict("ssh_restriction", arguments(true))).containsEntry("changed", "True");
        assertThat(folder.resolve("sshd")).hasContent(SSHD);

        assertThat(host.run("ssh_restriction", arguments(true))).containsEntry("changed", "True");
        assertThat(host.run("ssh_restriction", arguments(true))).containsEntry("changed", "False");
        assertThat(folder.resolve("sshd")).content().matches("""
                        account \\[success=ignore default=1] pam_succeed_if.so quiet user notin root:(\\S+:)?backup \
                        user notingroup \\[domain admins] #.*
                        account required pam_slurm_adopt.so .*
                        @include common-account
                        @include hpcplay-sshd-session
                        @include common-session-x
                        """);
        assertThat(folder.resolve(PamRules.COPY))
                .content()
                .matches(
                        "#.*\n.*pam_unix.so\nsession \\[success=1 default=ignore] pam_succeed_if.*\n-session.*\n#.*\n");

        assertThat(host.run("ssh_restriction", arguments(false))).containsEntry("changed", "True");
        assertThat(host.run("ssh_restriction", arguments(false))).containsEntry("changed", "False");
        assertThat(folder.resolve("sshd")).hasContent(SSHD);
        assertThat(folder.resolve("common-session")).hasContent(SESSION);
        assertThat(folder.resolve(PamRules.COPY)).doesNotExist();
    }

    /** There one file holds the shared rules of every kind, and it is a link. */
    @Test
    void onlyTheSessionRulesOfRedHatsSharedFileAreReplaced() throws IOException {
        String stock = """
                #%PAM-1.0
                auth  substack  password-auth
                account  include  password-auth
                session  include  password-auth
                session  include  postlogin
                """;
        Files.writeString(folder.resolve("sshd"), stock);
        Files.createSymbolicLink(folder.resolve("password-auth"), folder.resolve("common-session"));

        host.run("ssh_restriction", arguments(true).replace("common-session", "password-auth"));
        assertThat(folder.resolve("sshd"))
                .content()
                .startsWith("account [success=ignore default=1]")
                .endsWith(stock.replace("session  include  password-auth", "session  include  " + PamRules.COPY));
        assertThat(folder.resolve(PamRules.COPY)).content().containsPattern("pam_succeed_if.*\n-session.*pam_systemd");

        host.run("ssh_restriction", arguments(false).replace("common-session", "password-auth"));
        assertThat(folder.resolve("sshd")).hasContent(stock);
    }

    @Test
    void refusesANameThatWouldAlterTheRule() {
        assertThatThrownBy(() -> host.run("ssh_restriction", arguments(true).replace("backup", "'a]#'")))
                .hasMessageContaining("the exempt user 'a]#'");
        assertThat(folder.resolve("sshd")).hasContent(SSHD);
    }

    private String arguments(boolean enabled) {
        return "{enabled: %s, exempt_users: [backup], exempt_groups: [domain admins], service_file: '%s', session_file: common-session}"
                .formatted(enabled, folder.resolve("sshd"));
    }
}
