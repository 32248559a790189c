package hpcplay.lab;

import static hpcplay.lab.DeterminedLab.STARTING_CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One Debian 12 host is head, worker and admin node, and has a PostgreSQL and a Determined of the site's. */
@Tag("lab")
@Tag("slow")
class DeterminedOnDebian12IT {
    private static final String HOST = "node01";
    private static final String GROUPS = "[head]\nnode01\n[workers]\nnode01\n[determined]\nnode01\n";
    private static final String ALLOWED = "determined_allow_unsupported: true\nlmod_enabled: false\n";
    private static final String SITE_CONFIG = "db: {user: determined, password: \"site's sesame\"}\n";

    @TempDir
    Path folder;

    private DeterminedLab lab;

    @Test
    void stopsAtItsSlurmAndSparesWhatTheSiteHas() {
        try (DeterminedLab up = DeterminedLab.up("determined-bookworm", Cluster.DEBIAN_12, folder, GROUPS, HOST)) {
            lab = up;
            stopsWithNothingChanged();
            root("apt-get -qq update");
            stopsWithNothingChanged();
            theSiteSetsUpItsDatabase();
            keepsAPasswordThatItDoesNotKnow();
            takesThePasswordFromTheSiteAndUpgradesInOrder();
            startsAStoppedServerAndSetsANamedPassword();
        }
    }

    private void stopsWithNothingChanged() {
        String before = root(SlurmLab.FINGERPRINT);
        Cluster.Run run = lab.site().exited(2);
        assertThat(run.output()).contains("found 22.05.8", "Debian 13", "set determined_allow_unsupported to true");
        assertThat(run.recap(HOST).changed()).isZero();
        assertThat(root(SlurmLab.FINGERPRINT)).isEqualTo(before);
    }

    /** It asks ident who logs in over TCP, as the servers of RHEL and SLES do. */
    private void theSiteSetsUpItsDatabase() {
        root("""
                set -e
                DEBIAN_FRONTEND=noninteractive apt-get -qq install postgresql
                pg_conftool set max_connections 20
                sed -i '/^host/s/scram-sha-256/ident/' /etc/postgresql/*/main/pg_hba.conf
                systemctl restart postgresql
                cd /; runuser -u postgres -- psql -c "CREATE USER determined PASSWORD 'site''s sesame'" \\
                  -c 'CREATE DATABASE determined OWNER determined' -c '\\c determined' -c 'SET ROLE determined' \\
                  -c "CREATE TABLE trials AS SELECT 'kept'\"""");
    }

    private void keepsAPasswordThatItDoesNotKnow() {
        lab.settings(ALLOWED + "determined_master_package: " + master("0.37.0"));
        assertThat(lab.site().succeeded().output()).contains("found 22.05.8", "keeps its password");
        assertThat(query("site's sesame")).isEqualTo("kept|96");
    }

    private void takesThePasswordFromTheSiteAndUpgradesInOrder() {
        root("cat >/etc/determined/master.yaml <<'END'\n" + SITE_CONFIG + "END");
        lab.settings(ALLOWED
                + """
                determined_master_package: %s
                determined_launcher_package: %s
                determined_checkpoint_bucket: 2024
                determined_checkpoint_secret_key: "sesame: #'x\\nport: 1"
                determined_elasticsearch: logs.site
                determined_master_config: {resource_manager: {slot_type: cpu}, cluster_name: 'no'}
                """.formatted(master("0.38.0"), lab.deb("hpe-hpc-launcher", "3.3.8", "/opt/launcher/jar", "")));
        assertThat(lab.site("--diff").succeeded().output()).doesNotContain("keeps its password", "sesame");
        assertThat(root("cat /var/log/installed-packages /etc/determined/master.yaml"))
                .isEqualTo("determined-master_0.37.0\nhpe-hpc-launcher_3.3.8\ndetermined-master_0.38.0\n"
                        + SITE_CONFIG.strip());

        lab.project().write("starting.yml", root("cat " + STARTING_CONFIG));
        new Project(folder.resolve("local"))
                .tasks("""
                - assert:
                    that:
                      - db.password == "site's sesame" and port == 8080 and cluster_name == 'no'
                      - checkpoint_storage.bucket == '2024' and checkpoint_storage.secret_key.splitlines()[1] == 'port' ~ ':' ~ ' 1'
                      - logging.host == 'logs.site' and logging.port == 9200
                      - resource_manager.slot_type == 'cpu' and resource_manager.type == 'slurm'
                """, "-e", "@" + folder + "/starting.yml")
                .exited(0);
    }

    private void startsAStoppedServerAndSetsANamedPassword() {
        root("pg_ctlcluster 15 main stop");
        lab.settings(ALLOWED + "determined_db_password: new-sesame");
        lab.site("--dry-run").succeeded();
        lab.hosts().shellAsRoot(HOST, "pg_isready").exited(2);
        assertThat(lab.site("--diff").succeeded().output()).doesNotContain("sesame");
        assertThat(query("new-sesame")).isEqualTo("kept|96");
        lab.site().changedNothing();
    }

    private Path master(String version) {
        return lab.deb("determined-master", version, "/etc/determined/master.yaml", "# of " + version + "\n");
    }

    private String query(String password) {
        return root("PGPASSWORD=\"" + password + "\" psql -qAtw -h 127.0.0.1 -U determined"
                + " -c \"SELECT *, current_setting('max_connections') FROM trials\"");
    }

    private String root(String script) {
        return lab.root(HOST, script);
    }
}
