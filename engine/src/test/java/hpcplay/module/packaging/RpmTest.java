package hpcplay.module.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.facts.OsRelease;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What RpmModulesIT cannot show on Debian's tools, or only slowly. */
class RpmTest {
    private final CannedHost host = new CannedHost()
            .says(new OsRelease(), "ID=rocky\nID_LIKE=rhel\nVERSION_ID=9.4\n")
            .says(new RpmDatabase(), """
                    podman 2:4.9.4-1.el9 x86_64
                    glibc 2.34-100.el9 x86_64
                    python3 3.9.18-3.el9 x86_64
                    kernel 5.14.0-1.el9 x86_64
                    mariadb 3:10.5.22-1.el9 x86_64
                    gpg-pubkey 350d275d-6279464b (none)
                    """)
            .says(DnfStreams.class::isInstance, CannedHost.reply(0, ""))
            .says(RepositoryFiles.class::isInstance, CannedHost.reply(0, ""));

    private void dnfWould(String table) {
        byte[] aborted = "Operation aborted.\n".getBytes(UTF_8);
        host.says(DnfSimulation.class::isInstance, new Reply(1, table.getBytes(UTF_8), aborted, false));
    }

    @ParameterizedTest
    @CsvSource({
        "1.9, 1.10",
        "1.0, 1.0.1",
        "1.0a, 1.0.1",
        "1.0~rc1, 1.0",
        "1.0~rc1, 1.0~rc2",
        "1.0, 1.0^git1",
        "1.0^git1, 1.0.1",
        "9.0, 1:1.0",
        "1.0-9.el9, 1.0-10.el9",
        "1.0-1.el9, 1.0-1.el9_4",
        "1.Z, 1.a",
        "1.002, 1.10"
    })
    void ordersVersionsAsRpmDoes(String older, String newer) {
        assertThat(RpmVersion.parse(older).compare(RpmVersion.parse(newer))).isNegative();
        assertThat(RpmVersion.parse(newer).compare(RpmVersion.parse(older))).isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "podman", "podman.x86_64", "podman-4.9.4", "podman-2:4.9.4", "podman-4.9.4-1.el9",
                        "podman-2:4.9.4-1.el9.x86_64",
                "glibc-0:2.34", "podman=4.9.4", "podman == 2:4.9.4-1.el9", "podman >= 2:4", "glibc<2.35",
                        "glibc>2.34-99"
            })
    void needsNoPackageManagerForWhatIsInstalled(String name) {
        assertThat(host.run("package", "{name: '" + name + "', state: installed}")
                        .changes())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            glibc.i686     | glibc.i686
            podman=4.9     | podman-4.9
            podman=1:4.9.4 | podman-1:4.9.4
            podman<5       | 'podman < 5'
            glibc>2.34     | 'glibc > 2.34'
            """, quoteCharacter = '`')
    void asksForWhatIsNot(String name, String operand) {
        List<Change> changes =
                host.run("dnf", "{name: '" + name + "', update_cache: yes}").changes();
        assertThat(changes.get(1).script().text()).endsWith(" install " + operand);
    }

    @Test
    void aPatternOfNamesIsNotTakenForAVersion() {
        assertThat(host.run("dnf", "{name: python3-*, state: absent}").changes())
                .isEmpty();
    }

    @Test
    void aSecondArchitectureOrKernelJoinsTheFirst() {
        dnfWould("""
                Installing:
                 glibc    i686     2.34-100.el9   baseos   2 M
                 kernel   x86_64   5.14.0-2.el9   baseos   5 M
                Upgrading:
                 podman   x86_64   4:5.2.2-9.el9_5.0.1
                                                  appstream 16 M
                Skipping packages with broken dependencies:
                 slurm    x86_64   22.05.9-1.el9  epel     2 M
                """);
        assertThat(host.notes("yum", "{name: '*', state: latest}"))
                .containsExactly(
                        "package glibc: install 2.34-100.el9",
                        "package kernel: install 5.14.0-2.el9",
                        "package podman: 2:4.9.4-1.el9 -> 4:5.2.2-9.el9_5.0.1");
        assertThat(host.run("dnf", "name: [glibc.i686, glibc.x86_64, kernel-5.14.0-1.el9]")
                        .changes())
                .isEmpty();
    }

    @Test
    void aPackageOfTheVeryNameGoesBeforeOneThatProvidesIt() {
        host.says(new RpmProviders("mysql"), "mariadb\tmariadb 3:10.5.22-1.el9\tmysql 3:10.5.22-1.el9\n");
        dnfWould("Upgrading:\n mariadb x86_64 3:10.5.27-1.el9 appstream 2 M\n");
        assertThat(host.run("dnf", "name: mysql").changes()).isEmpty();
        dnfWould("Installing:\n mysql x86_64 8.0.36-1.el9 appstream 3 M\n");
        assertThat(host.notes("dnf", "name: mysql")).containsExactly("package mysql: install 8.0.36-1.el9");
    }

    @Test
    void aDryRunWithAnIndexFindsAMisspeltName() {
        host.says(DnfSimulation.class::isInstance, CannedHost.reply(1, "Error: Unable to find a match: slrum"));
        assertThatThrownBy(() -> host.run("dnf", "name: slrum")).hasMessageContaining("Unable to find a match");
        host.says(
                DnfSimulation.class::isInstance,
                CannedHost.reply(1, "Error: Cache-only enabled but no cache for 'epel'"));
        assertThat(host.notes("dnf", "name: slrum")).containsExactly("package slrum: install (known after apply)");
        assertThat(host.run("dnf", "name: slrum").changes()).isEmpty();
    }

    @Test
    void aDnfThatCrashesIsNotTakenToHaveNoGroups() {
        host.says(DnfInstalledGroups.class::isInstance, CannedHost.reply(139, "Segmentation fault"));
        assertThatThrownBy(() -> host.run("dnf", "{name: '@tools', state: absent}"))
                .hasMessageContaining("Segmentation");
    }

    /** Debian builds libsolv without patterns. This is what zypper prints for a package, with another type. */
    @Test
    void aPatternOfZypperIsAChangeOfItsOwn() {
        host.says(ZypperSimulation.class::isInstance, CannedHost.reply(0, """
                <install-summary><to-install>
                <solvable type="pattern" name="hpc" edition="1-1" arch="noarch" repository="r"/>
                </to-install></install-summary>"""));
        assertThat(host.notes("zypper", "{name: hpc, type: pattern}")).containsExactly("package pattern:hpc: install");
        host.says(ZypperSimulation.class::isInstance, CannedHost.reply(104, ""));
        assertThat(host.run("zypper", "{name: gone, type: pattern, state: absent}")
                        .result()
                        .changed())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "0, true, 1",
        "100, true, 1",
        "101, true, 1",
        "102, true, 1",
        "103, true, 2",
        "104, false, 1",
        "105, false, 1",
        "106, true, 1",
        "107, false, 1",
        "8, false, 1"
    })
    void judgesTheExitStatusOfZypper(int status, boolean fine, int runs) {
        Shell script = Shell.script("zypper() { echo ran; return {}; }\n{}", status, Zypper.plain(List.of("update")));
        try (LocalHost local = new LocalHost()) {
            Reply reply = ((Outcome.Applied) local.machine().apply(Command.of(Command.Kind.ARBITRARY, script))).reply();
            assertThat(reply.succeeded()).isEqualTo(fine);
            assertThat(reply.stdout() + reply.stderr()).isEqualTo("ran\n".repeat(runs) + Zypper.STATUS + status + "\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dnf     | name: --nogpgcheck              | is not a package
            dnf     | name: a b                       | is not a package
            zypper  | name: '!a'                      | is not a package
            dnf     | name: '*'                       | state=latest
            dnf     | state: latest                   | needs 'name'
            dnf     | name: /nowhere/a.rpm            | copy it there first
            zypper  | name: '@hpc'                    | type: pattern
            zypper  | {name: a, state: dist-upgrade}  | needs name '*'
            package | {name: a, policy_rc_d: 101}     | dnf has no parameter 'policy_rc_d'
            package | {name: a, state: dist-upgrade}  | must be one of
            """)
    void refuses(String module, String arguments, String message) {
        assertThatThrownBy(() -> host.run(module, arguments))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
