package hpcplay.module;

import static hpcplay.module.FaultLab.FILES;
import static hpcplay.module.FaultLab.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.RpmRepository;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@link ModuleFaultsIT} asks of apt, asked of dnf, zypper and pip. */
@Tag("lab")
@Tag("slow")
class PackageToolFaultsIT {
    private static final String NOARCH = "BuildArch: noarch";

    private static FaultLab lab;

    @BeforeAll
    static void boot(@TempDir Path folder) {
        lab = FaultLab.up("package-tool-faults", folder, "python3-pip");
        RpmRepository.installTools(lab.cluster(), HOST);
        new RpmRepository()
                .add("first", "1-1", NOARCH)
                .add("second", "1-1", NOARCH)
                .add("for-dnf", "1-1", NOARCH)
                .add("for-zypper", "1-1", NOARCH)
                .build(lab.cluster(), HOST, "/opt/www");
        lab.root("""
                set -e
                apt-get -qqy --no-install-recommends install python3-pip curl
                printf '[lab]\\nname=lab\\nbaseurl=file:///opt/www\\ngpgcheck=0\\n' |
                  tee /etc/yum.repos.d/lab.repo >/etc/zypp/repos.d/lab.repo
                sh %1$spackages.sh; cp /opt/repo/late.deb /opt/www
                systemd-run --quiet python3 %1$sserver.py
                sh %1$swatch.sh
                until ss -Hltn 'sport = :8000' | grep -q .; do sleep 0.1; done""".formatted(FILES));
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    void aLoginInAUrlIsAnArgumentOfNoProcessAndPipRunsNothingFromTmp() {
        lab.root("echo 'open(\"/run/planted\", \"w\")' | runuser -u admin -- tee /tmp/pip.py");
        lab.fixture("logins.yml").succeeded();
        assertThat(lab.root("cat /run/started"))
                .contains("\"curl\"", "\"dnf\"", "\"zypper\"")
                .doesNotContain("MARKER");
        assertThat(lab.root("rpm -q first second && dpkg-query -W late && pip3 list && ls /run"))
                .contains("indexed", "direct")
                .doesNotContain("planted");
        lab.fixture("logins.yml").changedNothing();
    }

    @ParameterizedTest
    @CsvSource({"dnf, /var/cache/dnf/metadata_lock.pid", "zypper, /run/zypp.pid"})
    void theWaitForALockIsBoundedAndNamesItsHolder(String tool, String lock) {
        String pid =
                lab.root("mkdir -p /var/cache/dnf; sleep 1000 </dev/null >/dev/null 2>&1 & printf %s $! | tee " + lock);
        String holder = "process %s (sleep), which holds %s".formatted(pid, lock);
        String task = "{%s: {name: for-%1$s, lock_timeout: %d}, vars: {ansible_user: root, ansible_become: false}}";
        assertThat(lab.run(task.formatted(tool, 1)).exited(2).output())
                .contains("node01: waiting up to", "waited 1 s for " + holder);

        lab.root("systemd-run --quiet --on-active=5 --timer-property=AccuracySec=100ms kill " + pid);
        lab.run(task.formatted(tool, 300)).succeeded();
        assertThat(lab.root("rpm -q for-" + tool)).endsWith(".noarch");
    }
}
