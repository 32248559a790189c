package hpcplay.module;

import static hpcplay.module.FaultLab.FILES;
import static hpcplay.module.FaultLab.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The modules and roles that change a system, when a run is cut short or the host works against them. */
@Tag("lab")
class ModuleFaultsIT {
    private static final String LEFTOVERS =
            "dpkg --audit; find /usr/sbin /dev/shm -name 'policy-rc.d*' -o -name 'tmp.*'";

    private static FaultLab lab;

    @BeforeAll
    static void boot(@TempDir Path folder) {
        lab = FaultLab.up("module-faults", folder);
        lab.root("sh " + FILES + "packages.sh");
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    void anInstallOutlivesItsConnectionAndTheNextRunWaitsForItByName() {
        assertThat(lab.run(installing("cutter")).status()).isNotZero();

        String holder = "process " + lab.root("pidof apt-get") + " (apt-get), which holds /var/lib/dpkg/lock-frontend";
        assertThat(lab.run("apt: {name: late, lock_timeout: 1}").exited(2).output())
                .containsPattern("node01: waiting up to \\d s for \\Q" + holder)
                .contains("waited 1 s for " + holder, "raise 'lock_timeout'");
        assertThat(lab.root("cat /usr/sbin/policy-rc.d")).contains("exit 101");

        lab.run(
                        "command: systemd-run --on-active=1 --timer-property=AccuracySec=100ms touch /opt/go",
                        installing("cutter"))
                .succeeded();
        assertThat(lab.root("cat /opt/cutter.log; " + LEFTOVERS)).isEqualTo("ran\nended");
    }

    @Test
    void anyLaterInstallFinishesOneThatWasKilledBetweenTwoPackages() {
        assertThat(lab.run(installing("left")).status()).isNotZero();
        assertThat(lab.root(LEFTOVERS)).contains("left", "right", "policy-rc.d");

        assertThat(lab.run(installing("sudo")).succeeded().recap(HOST).changed())
                .isEqualTo(1);
        assertThat(lab.root("dpkg-query -Wf '${db:Status-Status} ' left right; " + LEFTOVERS))
                .isEqualTo("installed installed");
    }

    @Test
    void aSourceThatWasWrittenButNeverReadIsRead() {
        lab.root("""
                cp -r /opt/repo /opt/unread; touch -d '1 minute ago' /var/lib/apt/lists
                echo 'deb [trusted=yes] file:/opt/unread ./' >/etc/apt/sources.list.d/unread.list""");
        Cluster.Run run = lab.run("apt_repository: {repo: 'deb [trusted=yes] file:/opt/unread ./'}");
        run.changedNothing();
        assertThat(lab.root("apt-cache policy late")).contains("/opt/unread");
    }

    private static String installing(String name) {
        return "{import_role: {name: packages}, vars: {packages_subject: it, packages_wanted: [%s],".formatted(name)
                + " ansible_facts: {os_family: Debian}}}";
    }
}
