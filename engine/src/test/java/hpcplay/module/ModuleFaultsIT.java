package hpcplay.module;

import static hpcplay.module.FaultLab.FILES;
import static hpcplay.module.FaultLab.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The modules and roles that change a system, when a run is cut short or the host works against them. */
@Tag("lab")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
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

    @Test
    void oddTextStaysDataInARunAndInItsStoredScript() {
        String state = "find /srv/odd -printf '%p %U\\n' | sort; getent passwd odile; debconf-show demo;"
                + " cat /etc/fstab /srv/odd/*/*.conf /srv/odd/*/*.repo /srv/odd/*/home/.ssh/authorized_keys;"
                + " findmnt -rn -t tmpfs -o TARGET,SOURCE | grep odd; dpkg-query -W late";
        Path scripts = lab.folder().resolve("odd-scripts");
        lab.fixture("odd-names.yml", "--save-scripts", scripts.toString()).succeeded();
        lab.fixture("odd-names.yml").changedNothing();
        String after = lab.root(state);
        assertThat(after).contains("\"q\" 'q' $(touch /run/evaluated)");

        lab.cluster().share(scripts);
        lab.root("""
                umount /srv/odd/*/line*; userdel odile; rm -r /srv/odd; dpkg -P late; sed -i /odd/d /etc/fstab
                echo UNREGISTER demo/odd | debconf-communicate demo
                cd /run; sh /srv/shared/odd-scripts/node01.sh""");
        assertThat(lab.root(state)).isEqualTo(after);

        Cluster.Run refused = lab.fixture("refused-names.yml").succeeded();
        assertThat(refused.output()).doesNotContain("\nok: ", "\nchanged: ", "Usage:", "Exception");
        assertThat(lab.root("find /run /home /root /srv/odd /tmp -name evaluated; dpkg -P late >/dev/null"))
                .isEmpty();
    }

    @Test
    void aUsersLinkLeadsRootNowhere() {
        lab.root("""
                useradd -m mallory; mkdir -p /etc/guarded /etc/slurm; echo kept >/etc/guarded/authorized_keys
                runuser -u mallory -- sh -c 'ln -s /etc/guarded ~/.ssh; ln -s /etc/guarded /var/tmp/slurm-jobs'""");
        String guarded = "stat -c '%n %U %a %s' /etc/guarded /etc/guarded/*";
        String before = lab.root(guarded);
        Cluster.Run run = lab.fixture("planted-links.yml").succeeded();
        assertThat(run.recap(HOST).ignored()).as(run.output()).isEqualTo(5);
        assertThat(run.output()).contains("the link /home/mallory/.ssh belongs to mallory");
        assertThat(lab.root(guarded)).isEqualTo(before);
        assertThat(lab.root("stat -c '%F %U' /var/tmp/slurm-jobs")).isEqualTo("directory root");
    }

    @Test
    void aDeadMountHoldsUpNothingElse() {
        lab.root("sh " + FILES + "dead-mounts.sh /home /scratch");
        try {
            lab.fixture("dead-mounts.yml").succeeded();
            lab.play(Path.of("playbooks/site.yml"), "--check", "-e", "ansible_user=root")
                    .succeeded();
        } finally {
            lab.root("kill $(cat /run/dead-servers); umount -cl /home /scratch; dpkg -P late");
        }
    }

    /** The last, because nobody can use sudo afterwards. */
    @Test
    @Order(Integer.MAX_VALUE)
    void noSecretIsAnArgumentOfAnyProcess() {
        lab.root("sh " + FILES + "watch.sh");
        lab.fixture("secrets.yml").succeeded();
        assertThat(lab.root("cat /run/started"))
                .contains("chpasswd", "debconf-set-selections", "mount.cifs", "mount.ceph")
                .doesNotContain("MARKER");
        assertThat(lab.root("cat /run/given").lines())
                .containsExactly("password=MARKER \\ $(x)", "password=MARKER \\ $(x)", "MARKER==");
    }

    private static String installing(String name) {
        return "{import_role: {name: packages}, vars: {packages_subject: it, packages_wanted: [%s],".formatted(name)
                + " ansible_facts: {os_family: Debian}}}";
    }
}
