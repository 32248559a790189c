package hpcplay.module;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.RpmRepository;
import hpcplay.lab.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The modules for RHEL and SLES, on Debian 12's real dnf, zypper and rpm. Debian 13's dnf crashes on groups. */
@Tag("lab")
@Tag("slow")
class RpmModulesIT {
    private static final String HOST = "node01";
    private static final String NOARCH = "BuildArch: noarch";
    private static final Path FIXTURES = Path.of("src/test/resources/rpm").toAbsolutePath();
    private static final String PACKAGES =
            "rpm -qa --qf '%{NAME}-%{VERSION}\\n' | grep -v -e gpg-pubkey -e system | LC_ALL=C sort | xargs";
    private static final String STATE = """
            rpm -qa | sort
            find /etc /boot /var/log/dnf* /var/log/zypp* /var/cache/dnf /var/cache/zypp/raw -type f -size +0 ! -name '*.json' -exec cksum {} + 2>/dev/null | sort""";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    @BeforeAll
    static void boot() throws IOException {
        cluster = Cluster.up("rpm-modules", Cluster.DEBIAN_12, HOST);
        RpmRepository.installTools(cluster, HOST);
        new RpmRepository()
                .add("app", "1.0-1", "Requires: libapp", "Recommends: extra")
                .add("libapp", "1-1")
                .add("extra", "1-1", NOARCH)
                .add("timed", "3:1.5-2")
                .add("timed", "3:1.6-1")
                .add("pinned", "1.0-1")
                .add("pinned", "1.1-1")
                .add("server", "1-1", "Provides: webserver = 2")
                .add("plugin-a", "1-1")
                .add("plugin-with-a-name-so-long-that-it-wraps-the-table-of-dnf", "1-1")
                .add("old-tool", "1-1", NOARCH)
                .add("hammer", "1-1")
                .add("faulty", "1-1", "Provides: /bin/sh", "%post exit 1")
                .add("broken", "1-1", "Requires: nowhere")
                .add("db-server", "10.1-1", NOARCH)
                .add("db-server", "13.1-1", NOARCH)
                .add("db-client", "10.1-1", NOARCH)
                .add("db-client", "13.1-1", NOARCH)
                .build(cluster, HOST, "/opt/base");
        new RpmRepository()
                .add("app", "2.0-1", "Requires: libapp")
                .add("server", "2-1", "Provides: webserver = 3")
                .add("plugin-a", "2-1")
                .add("new-tool", "1-1", "Obsoletes: old-tool < 2")
                .build(cluster, HOST, "/opt/updates");
        new RpmRepository()
                .add("loose", "1-1", NOARCH)
                .add("unsigned", "1-1", NOARCH)
                .add("system", "1-1", NOARCH)
                .build(cluster, HOST, "/opt/files");
        onHost(Files.readString(FIXTURES.resolve("prepare.sh")));
    }

    @AfterAll
    static void shutDown() {
        cluster.close();
    }

    @BeforeEach
    void makeTheHostBare() {
        onHost("""
                rm -rf /var/lib/rpm /var/lib/dnf /var/cache/dnf /var/cache/zypp /etc/dnf/modules.d/* \\
                  /etc/yum.repos.d/* /etc/zypp/repos.d/*
                ln -sf ../usr/lib/os-release /etc/os-release
                # zypper fails when it has emptied the database.
                rpm --initdb && rpm --install /opt/files/system-*.rpm""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dnf", "zypper"})
    void installsUpgradesRemovesRollsBackAndReplays(String use) {
        String installed =
                "app-1.0 " + (use.equals("dnf") ? "extra-1 " : "") + "libapp-1 loose-1 old-tool-1 pinned-1.0 plugin-a-1"
                        + " plugin-with-a-name-so-long-that-it-wraps-the-table-of-dnf-1 server-1 timed-1.5\n";
        assertThat(dryRun("install.yml", use, 3))
                .contains("package app: install (known after apply)", "package loose: install 1-1");
        Cluster.Run install = converge("install.yml", use, 3, "--save-scripts", folder + "/" + use);
        assertThat(install.output()).contains("package libapp: install 1-1", "package timed: install 3:1.5-2");
        assertThat(onHost(PACKAGES)).isEqualTo(installed);

        assertThat(dryRun("upgrade.yml", use, 3)).contains("package timed: 3:1.5-2 -> 3:1.6-1");
        Cluster.Run upgrade = converge("upgrade.yml", use, 3);
        assertThat(upgrade.output()).contains("package app: 1.0-1 -> 2.0-1");
        assertThat(onHost(PACKAGES))
                .isEqualTo(installed.replace("app-1.0", "app-2.0").replace("1.5", "1.6"));
        dryRun("upgrade.yml", use, 0);

        assertThat(dryRun("remove.yml", use, 1)).contains("package app: remove 2.0-1");
        converge("remove.yml", use, 1);
        assertThat(onHost(PACKAGES)).isBlank();

        cluster.hpcplay("rollback", id(upgrade), "--yes").succeeded();
        assertThat(cluster.hpcplay("rollback", id(install), "--yes").succeeded().output())
                .contains("cannot be undone");
        assertThat(onHost("rpm -qa; find /etc/yum.repos.d /etc/zypp/repos.d -type f"))
                .isEqualTo("system-1-1.noarch\n");

        Tools.assertShellcheckPasses(new Project(folder), use + "/" + HOST + ".sh");
        cluster.share(folder.resolve(use));
        onHost("sh /srv/shared/" + use + "/" + HOST + ".sh");
        assertThat(onHost(PACKAGES)).isEqualTo(installed);
    }

    /** These playbooks assert for themselves. */
    @ParameterizedTest
    @ValueSource(strings = {"dnf", "zypper"})
    void takesItsOwnParameters(String use) {
        play(use + ".yml", use).succeeded();
    }

    @ParameterizedTest
    @CsvSource({"rocky, rhel, /boot/loader/entries/5.14.0-1.conf", "sles, suse, /boot/grub2/grub.cfg"})
    void setsKernelArgumentsThroughStandIns(String id, String family, String file) throws IOException {
        onHost(Files.readString(FIXTURES.resolve("boot-loaders.sh")));
        onHost("rm /etc/os-release; printf 'ID=%s\\nID_LIKE=%s\\n' >/etc/os-release".formatted(id, family));
        String arguments = "grep -oE '(console|quiet|swap)[^ ]*' " + file + " | xargs";
        dryRun("grub.yml", "", 2);
        Cluster.Run run = converge("grub.yml", "", 2);
        assertThat(onHost(arguments).strip().split(" "))
                .containsExactlyInAnyOrder("console=ttyS0,115200", "console=hvc0", "swapaccount=1")
                .containsSubsequence("console=ttyS0,115200", "console=hvc0");
        cluster.hpcplay("rollback", id(run), "--yes").succeeded();
        assertThat(onHost(arguments).strip().split(" "))
                .containsExactlyInAnyOrder("console=tty0", "quiet", "console=ttyS0,115200", "swapaccount=0");
    }

    /** The real tools edit Debian's stored policy, which no kernel here loads. */
    @Test
    void editsSelinuxPolicy() {
        onHost("""
                DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \\
                  selinux-policy-default policycoreutils-python-utils &&
                semanage fcontext -a -t var_t /old""");
        String rules = "semanage fcontext --extract";
        String before = onHost(rules);
        dryRun("selinux.yml", "", 5);
        Cluster.Run run = converge("selinux.yml", "", 5);
        assertThat(onHost(rules + "; semanage boolean --extract"))
                .contains("-f a -t var_log_t -r 's0' '/scratch/logs(/.*)?'", "-f d -t var_log_t -r 's0' '/srv'")
                .contains("-e /home /export/home", "-1 use_nfs_home_dirs")
                .doesNotContain("/old");
        cluster.hpcplay("rollback", id(run), "--yes").succeeded();
        assertThat(onHost(rules)).isEqualTo(before);
    }

    private static String dryRun(String playbook, String use, int changes) {
        String before = onHost(STATE);
        Cluster.Run run = play(playbook, use, "--dry-run").succeeded();
        assertThat(run.recap(HOST).changed()).as(run.output()).isEqualTo(changes);
        assertThat(onHost(STATE)).isEqualTo(before);
        return run.output();
    }

    private static Cluster.Run converge(String playbook, String use, int changes, String... flags) {
        Cluster.Run run = play(playbook, use, flags).succeeded();
        assertThat(run.recap(HOST).changed()).as(run.output()).isEqualTo(changes);
        play(playbook, use).changedNothing();
        return run;
    }

    private static String id(Cluster.Run run) {
        return run.output().replaceFirst("(?s).*Recorded as run (\\S+).*", "$1");
    }

    private static Cluster.Run play(String playbook, String use, String... flags) {
        String inventory = cluster.inventory(folder, "").toString();
        Stream<String> first =
                Stream.of(FIXTURES.resolve(playbook).toString(), "-i", inventory, "-e", "use=" + use, "--diff");
        return cluster.hpcplay(Stream.concat(first, Stream.of(flags)).toArray(String[]::new));
    }

    private static String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }
}
