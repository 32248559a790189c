package hpcplay.module.database;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.Tools;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** postgresql_db and postgresql_user, run by the jar against Debian's PostgreSQL. */
@Tag("lab")
@Tag("slow")
class PostgresqlModulesIT {
    private static final String HOST = "node01";
    private static final String PASSWORD = " sesame 'a' \"b\" \\n#$(id);:x é\\";
    /** The server hashes this one in another form, so it gets it as it is. */
    private static final String UNPREPARED = "sesame' \\ \uFB01";

    private static final String ODD = "odd\"s 'db'; \\ host=x";
    private static final String SNAPSHOT = "cd /; runuser -u postgres -- pg_dumpall | grep -v restrict";

    @TempDir
    Path folder;

    private Project project;
    private Cluster cluster;

    @Test
    void keepsRolesAndDatabases() {
        project = new Project(folder);
        project.write(
                "values.yml",
                "awkward_password: %s\nother_password: %s\nodd: %s"
                        .formatted(yaml(PASSWORD), yaml(UNPREPARED), yaml(ODD)));
        try (Cluster lab = Cluster.up("postgresql-modules", Cluster.DEBIAN_13, HOST)) {
            cluster = lab;
            install();
            adds();
            logsInWithAPassword();
            altersAndRollsBack();
            dumpsAndRestores();
            removes();
        }
    }

    private void install() {
        assertThat(play("{postgresql_db: {name: shop}, become_user: root}")
                        .exited(2)
                        .output())
                .contains("has no psql");
        play("{package: {name: postgresql, update_cache: true}, become_user: root}")
                .succeeded();
        // The modules must not depend on the server's way of quoting.
        onHost("pg_conftool set standard_conforming_strings off; pg_conftool set log_statement all;"
                + " systemctl restart postgresql");
    }

    private void adds() {
        converges("""
                postgresql_user: {name: clerk, password: '{{ awkward_password }}', role_attr_flags: CREATEDB, expires: Jan 31 2099}
                postgresql_user: {name: '{{ odd }}', password: '{{ other_password }}', comment: "{{ odd }}|\\n"}
                postgresql_db: {name: shop, owner: clerk, encoding: LATIN1, lc_collate: C, lc_ctype: C, template: template0}
                postgresql_db: {name: '{{ odd }}', owner: '{{ odd }}', conn_limit: 5, comment: '{{ odd }}'}
                """);
        assertThat(login("clerk", PASSWORD, "SHOW server_encoding")).isEqualTo("LATIN1\n");
        assertThat(login(ODD, UNPREPARED, "SELECT datname FROM pg_database WHERE datconnlimit = 5"))
                .isEqualTo(ODD + "\n");
        project.program("grep", "-rlE", "sesame|SCRAM-SHA-256[$]", "scripts", System.getenv("HPCPLAY_STATE"))
                .exited(1);
        assertThat(onHost("cat /var/log/postgresql/*")).contains("CREATE ROLE").doesNotContain("$(id)");
    }

    private void logsInWithAPassword() {
        String login = "login_user: clerk, login_host: 127.0.0.1, login_password: '{{ awkward_password }}'";
        converges("postgresql_db: {name: copy, " + login + "}");
        assertThat(play("postgresql_user: {name: other, " + login + "}")
                        .exited(2)
                        .output())
                .contains("permission denied to create role")
                .doesNotContain("sesame");
    }

    private void altersAndRollsBack() {
        String before = onHost(SNAPSHOT);
        String changes = """
                postgresql_user: {name: clerk, role_attr_flags: 'NOCREATEDB,REPLICATION', conn_limit: 3, expires: infinity}
                postgresql_db: {name: '{{ odd }}', owner: clerk, conn_limit: -1, comment: ''}
                """;
        play(changes).succeeded();
        cluster.hpcplay("rollback", "last", "--yes").succeeded();
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);

        converges(changes + "postgresql_user: {name: clerk, password: sesame2}");
        assertThat(login("clerk", "sesame2", "SELECT rolcreatedb, rolconnlimit FROM pg_roles WHERE rolname = user"))
                .isEqualTo("f|3\n");
    }

    private void dumpsAndRestores() {
        login("clerk", "sesame2", "CREATE TABLE stock AS SELECT 'nails' AS item");
        play("""
                postgresql_db: {name: shop, state: dump, target: ~/shop.sql.gz}
                postgresql_db: {name: shop, state: dump, target: ~/shop.pgc}
                postgresql_db: {name: copy, state: restore, target: ~/shop.sql.gz}
                postgresql_db: {name: '{{ odd }}', state: restore, target: ~/shop.pgc}
                """).succeeded();
        assertThat(onHost(SNAPSHOT + " | grep -c ^nails; stat -c %a ~postgres/shop.pgc"))
                .isEqualTo("3\n600\n");
    }

    private void removes() {
        converges("""
                postgresql_db: {name: '{{ odd }}', state: absent, force: true}
                postgresql_user: {name: '{{ odd }}', state: absent}
                postgresql_user: {name: clerk, password: ''}
                """);
        assertThat(onHost(SNAPSHOT)).doesNotContain("odd", "PASSWORD");
    }

    /** Each task, one to a line, must change something once. */
    private void converges(String tasks) {
        String before = onHost(SNAPSHOT);
        long count = tasks.lines().count();
        assertChanged(play(tasks, "--dry-run"), count);
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);
        project.program("rm", "-rf", "scripts").exited(0);
        assertChanged(play(tasks, "--diff", "-vv", "--save-scripts", folder + "/scripts"), count);
        Tools.assertShellcheckPasses(project, "scripts/" + HOST + ".sh");
        assertChanged(play(tasks), 0);
    }

    private static void assertChanged(Cluster.Run run, long changes) {
        assertThat(run.succeeded().recap(HOST).changed()).as(run.output()).isEqualTo(changes);
        assertThat(run.output()).doesNotContain("sesame", "SCRAM-SHA-256$");
    }

    private Cluster.Run play(String tasks, String... flags) {
        project.write(
                "site.yml",
                "- hosts: all\n  gather_facts: false\n  become: true\n  become_user: postgres\n  tasks:\n"
                        + tasks.replaceAll("(?m)^", "    - "));
        Stream<String> files = Stream.of(
                folder + "/site.yml",
                "-i",
                cluster.inventory(folder, "").toString(),
                "-e",
                "@" + folder + "/values.yml");
        return cluster.hpcplay(Stream.concat(files, Stream.of(flags)).toArray(String[]::new));
    }

    private String login(String user, String password, String statement) {
        return onHost(Shell.of("env", "PGPASSWORD=" + password, "psql", "-qAtw", "-h", "127.0.0.1", "-U", user)
                .arg("--command=" + statement)
                .arg("shop")
                .text());
    }

    private String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }

    private static String yaml(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
