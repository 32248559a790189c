package hpcplay.lab;

import static hpcplay.lab.DeterminedLab.STARTING_CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two bare hosts become a cluster that is ready for Determined, with accounting and the firewall on. */
@Tag("lab")
@Tag("slow")
class DeterminedIT {
    private static final String WORKER = "node01";
    private static final String ADMIN = "node02";
    private static final String GROUPS =
            "[head]\nnode01\n[workers]\nnode01\n[accounting]\nnode01\n[determined]\nnode02\n";

    private static final String SETTINGS = """
            cluster_firewall: true
            lmod_enabled: false
            cluster_shares: [{path: /scratch, source: /srv/shared/scratch}]
            cluster_users: [{name: alice, uid: 2001}]
            determined_master_package: %s
            determined_launcher_package: %s
            """;

    private static final String LAUNCHER_RULES = "/etc/sudoers.d/zz_launcher";

    @TempDir
    Path folder;

    private DeterminedLab lab;

    @Test
    void oneRunPreparesTheCluster() {
        try (DeterminedLab up = DeterminedLab.up("determined", Cluster.DEBIAN_13, folder, GROUPS, WORKER, ADMIN)) {
            lab = up;
            lab.settings(SETTINGS.formatted(
                    lab.deb("determined-master", "0.38.0", "/etc/determined/master.yaml", "db: {user: postgres}\n"),
                    lab.deb("hpe-hpc-launcher", "3.3.8", LAUNCHER_RULES, "# the launcher's\n")));
            aDryRunTouchesNothing();
            Cluster.Run first = lab.site("--diff", "-vv", "--save-scripts", folder + "/saved")
                    .succeeded();
            theUserRunsJobs();
            theUserHasItsDatabase();
            theSoftwareAnswers();
            aWorkerReachesTheMasterAlone();
            theSuppliedPackagesKeepTheirFiles();
            thePasswordsStayOnTheHost(first);
            Cluster.Run second = lab.site();
            second.changedNothing();
            anUpgradeBacksUpAndThenMovesTheLauncherAndTheMaster();
            aLostDatabaseIsRestored();
            new DeterminedCheckStory(lab, ADMIN, WORKER).tell(second);
        }
    }

    private void aDryRunTouchesNothing() {
        List<String> before = fingerprints();
        assertThat(lab.site("--dry-run").succeeded().output())
                .contains("default-jre-headless", "postgresql", "NOPASSWD:SETENV: /usr/bin/sbatch", STARTING_CONFIG);
        assertThat(fingerprints()).isEqualTo(before);
    }

    private void theUserRunsJobs() {
        assertThat(asDetermined("srun --immediate=30 sh -c 'hostname; id; touch /scratch/determined/jobs/mark'"))
                .isEqualTo("node01\nuid=64032(determined) gid=64032(determined) groups=64032(determined)");
        assertThat(admin("sacctmgr -nP show user determined format=defaultaccount"))
                .isEqualTo("users");
        assertThat(admin("cd /scratch/determined; stat -c '%n %U %a' . checkpoints jobs ~determined; ls jobs"))
                .isEqualTo(
                        ". root 755\ncheckpoints determined 1777\njobs determined 755\n/home/determined determined 755\nmark");
        assertThat(lab.root(WORKER, "grep ^determined: /etc/subuid")).isEqualTo(admin("grep ^determined: /etc/subgid"));

        assertThat(asDetermined("sudo -n -u alice srun --immediate=30 id -un")).isEqualTo("alice");
        for (String refused : List.of("-u root sinfo", "-u alice id", "-u root id")) {
            lab.hosts()
                    .shellAsRoot(ADMIN, "runuser -u determined -- sudo -n " + refused)
                    .exited(1);
        }
    }

    private void theUserHasItsDatabase() {
        String psql = "psql -qAtw -h 127.0.0.1 -U determined determined -c ";
        assertThat(asDetermined("env PGPASSWORD=" + setting("password") + " " + psql
                        + "'CREATE TABLE trials (id int)' -c 'SHOW server_encoding'"
                        + " -c \"SELECT current_setting('max_connections')::int >= 96\""))
                .isEqualTo("UTF8\nt");
        lab.hosts()
                .shellAsRoot(ADMIN, "PGPASSWORD=wrong " + psql + "'SELECT 1'")
                .exited(2);
    }

    private void theSoftwareAnswers() {
        assertThat(asDetermined("sh -ec 'java -version; python3 -V; podman --version'"))
                .contains("openjdk version \"21", "Python 3.13", "podman version 5");
    }

    private void aWorkerReachesTheMasterAlone() {
        admin("""
                for port in 8080 8443 8181; do systemd-run --quiet --unit listener-$port python3 -m http.server -d /srv/shared $port; done
                for _ in $(seq 100); do [ $(ss -Hltn | grep -cE ':8(080|443|181) ') = 3 ] && exit; sleep 0.2; done; exit 1""");
        assertThat(admin("ufw status")).startsWith("Status: active");
        String knock =
                "for port in 8080 8443 8181; do timeout 2 bash -c \": </dev/tcp/node02/$port\" && echo $port; done; :";
        assertThat(lab.root(WORKER, knock)).isEqualTo("8080\n8443");
        admin("systemctl stop 'listener-*'");
    }

    private void theSuppliedPackagesKeepTheirFiles() {
        assertThat(admin("cat /var/log/installed-packages /etc/determined/master.yaml " + LAUNCHER_RULES))
                .isEqualTo("determined-master_0.38.0\nhpe-hpc-launcher_3.3.8\ndb: {user: postgres}\n# the launcher's");
        assertThat(admin("stat -c '%U %a' " + STARTING_CONFIG + "; cat " + STARTING_CONFIG))
                .startsWith("root 600")
                .contains(
                        "  master_host: node02\n",
                        "  container_run_type: podman\n",
                        "  gres_supported: false\n",
                        "  tres_supported: true\n",
                        "  host_path: /scratch/determined/checkpoints\n");
    }

    private void thePasswordsStayOnTheHost(Cluster.Run run) {
        assertThat(setting("password")).hasSize(48);
        for (String password : List.of(setting("password"), setting("initial_user_password"))) {
            assertThat(run.output()).doesNotContain(password);
            lab.project()
                    .program("grep", "-rlF", password, "saved", System.getenv("HPCPLAY_STATE"))
                    .exited(1);
        }
        Tools.assertShellcheckPasses(lab.project(), "saved/" + ADMIN + ".sh");
    }

    private void anUpgradeBacksUpAndThenMovesTheLauncherAndTheMaster() {
        lab.settings(SETTINGS.formatted(
                        lab.deb("determined-master", "0.39.0", "/etc/determined/master.yaml", "db: {user: postgres}\n"),
                        lab.deb("hpe-hpc-launcher", "3.4.0", LAUNCHER_RULES, "# the launcher's\n"))
                + "backup_dir: " + folder.resolve("backups"));
        admin("""
                cd /; runuser -u postgres -- psql determined -c 'INSERT INTO trials VALUES (7)'
                : >/var/log/installed-packages
                for unit in launcher determined-master; do
                  printf '[Service]\\nExecStart=sleep infinity\\nExecStopPost=sh -c "echo %%N >>/var/log/installed-packages"\\n' \\
                    >/etc/systemd/system/$unit.service
                  systemctl start $unit
                done""");

        lab.play("playbooks/upgrade.yml").succeeded();

        assertThat(admin("cat /var/log/installed-packages").lines())
                .containsExactly("hpe-hpc-launcher_3.4.0", "launcher", "determined-master_0.39.0", "determined-master");
    }

    private void aLostDatabaseIsRestored() {
        assertThat(lab.play("playbooks/restore.yml").succeeded().output()).contains("restore_overwrite=determined");
        admin("cd /; runuser -u postgres -- dropdb determined");

        lab.play("playbooks/restore.yml").succeeded();

        assertThat(asDetermined("env PGPASSWORD=" + setting("password")
                        + " psql -qAtw -h 127.0.0.1 -U determined determined -c 'TABLE trials'"))
                .isEqualTo("7");
    }

    private String setting(String key) {
        return admin("sed -n 's/^  " + key + ": //p' " + STARTING_CONFIG);
    }

    private List<String> fingerprints() {
        return List.of(lab.root(WORKER, SlurmLab.FINGERPRINT), admin(SlurmLab.FINGERPRINT));
    }

    private String asDetermined(String command) {
        return admin("cd /; runuser -u determined -- " + command);
    }

    private String admin(String script) {
        return lab.root(ADMIN, script);
    }
}
