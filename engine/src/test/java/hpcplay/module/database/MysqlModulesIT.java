package hpcplay.module.database;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.Tools;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** mysql_db and mysql_user, run by the jar against Debian's MariaDB. */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MysqlModulesIT {
    private static final String HOST = "node01";
    private static final Path FIXTURES = Path.of("src/test/resources/database").toAbsolutePath();
    private static final String PASSWORD = " sesame 'a' \"b\" \\n#$(id);é\\";
    private static final String SNAPSHOT = "mariadb -Ne 'SHOW DATABASES'; mariadb-dump --system=users --skip-comments";

    @TempDir
    static Path folder;

    private static Project project;
    private static Cluster cluster;

    @BeforeAll
    static void boot() {
        project = new Project(folder);
        cluster = Cluster.up("mysql-modules", Cluster.DEBIAN_13, HOST);
        project.write("secret.yml", "awkward_password: '" + PASSWORD.replace("'", "''") + "'");
        assertThat(run("mysql_db: {name: shop}").exited(2).output()).contains("no mariadb or mysql client");
        run("package: {name: mariadb-server, update_cache: true}").succeeded();
        // The modules must not depend on the server's way of quoting.
        onHost("mariadb -e \"SET GLOBAL sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'\"");
    }

    @AfterAll
    static void shutDown() {
        cluster.close();
    }

    @Test
    @Order(1)
    void addsDatabasesAndUsers() {
        converges("add.yml", 6);
        assertThat(sql("SELECT schema_name, default_collation_name FROM information_schema.schemata"))
                .contains("shop\tlatin1_bin", "odd`s 'db'; \\\tlatin1_bin");
        assertThat(onHost(Shell.of("mariadb", "-N", "--user=clerk", "--password=" + PASSWORD, "-e", "SHOW GRANTS")
                        .text()))
                .contains("GRANT PROCESS, BINLOG MONITOR ON *.*", "ALL PRIVILEGES ON \"shop\".*", "WITH GRANT OPTION");
        project.program(
                        "grep",
                        "-rl",
                        "-e",
                        "sesame",
                        "-e",
                        "first-password",
                        "scripts-add.yml",
                        System.getenv("HPCPLAY_STATE"))
                .exited(1);
    }

    @Test
    @Order(2)
    void logsInWithAPasswordThatIsInNoArgument() {
        onHost("""
                printf '#!/bin/sh\\necho "$@" >>/tmp/calls; env >>/tmp/calls; exec /usr/bin/mariadb "$@"\\n' >/usr/local/bin/mariadb
                chmod +x /usr/local/bin/mariadb; printf '[client]\\nuser=reader\\npassword=first-password\\n' >/root/reader.cnf""");
        String login = "login_user: clerk, login_host: 127.0.0.1, login_password: '{{ awkward_password }}'";
        run(
                        "mysql_db: {name: shop, config_file: ~/reader.cnf}",
                        "mysql_db: {name: shop, config_file: ~/reader.cnf, " + login + "}")
                .succeeded();
        assertThat(run("mysql_db: {name: other, " + login + "}").exited(2).output())
                .contains("Access denied for user 'clerk'@'localhost' to database 'other'")
                .doesNotContain("sesame");
        assertThat(onHost("rm /usr/local/bin/mariadb; cat /tmp/calls"))
                .contains("--user=clerk")
                .doesNotContain("sesame");
    }

    @Test
    @Order(3)
    void altersAndRemoves() {
        converges("alter.yml", 5);
        assertThat(onHost("mariadb -N --user=clerk --password=second-password -e 'SHOW GRANTS'"))
                .contains("GRANT USAGE ON *.*", "GRANT SELECT ON \"shop\".*")
                .doesNotContain("GRANT OPTION");
        assertThat(onHost("mariadb -N --user=reader --password=first-password -e 'SHOW GRANTS'"))
                .contains("ALL PRIVILEGES");
        assertThat(onHost(SNAPSHOT)).doesNotContain("twin", "REQUIRE").contains("SELECT (`host`), INSERT");
    }

    @Test
    @Order(4)
    void aRollbackRestoresPrivileges() {
        String before = onHost(SNAPSHOT);
        run("mysql_user: {name: clerk, priv: 'shop.*:ALL,GRANT'}", "mysql_user: {name: reader, priv: '*.*:SELECT'}")
                .succeeded();
        assertThat(onHost(SNAPSHOT)).isNotEqualTo(before);
        cluster.hpcplay("rollback", "last", "--yes").succeeded();
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);
    }

    @Test
    @Order(5)
    void dumpsAndImports() {
        sql("CREATE TABLE shop.stock (item text); INSERT INTO shop.stock VALUES ('nails')");
        run(
                        "mysql_db: {name: shop, state: dump, target: /root/shop.sql.gz, single_transaction: true}",
                        "mysql_db: {name: copy, state: import, target: ~/shop.sql.gz}")
                .succeeded();
        assertThat(sql("SELECT item FROM copy.stock")).isEqualTo("nails\n");

        run("mysql_db: {name: shop, state: dump, target: /root/shop.sql.gz, encoding: none}")
                .exited(2);
        assertThat(onHost("stat -c '%n %a' /root/shop*; zgrep -c nails /root/shop.sql.gz"))
                .isEqualTo("/root/shop.sql.gz 600\n1\n");
    }

    private static void converges(String name, int changes) {
        Path playbook = FIXTURES.resolve(name);
        String before = onHost(SNAPSHOT);
        assertChanged(play(playbook, "--dry-run"), changes);
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);
        assertChanged(play(playbook, "--diff", "-vv", "--save-scripts", folder + "/scripts-" + name), changes);
        Tools.assertShellcheckPasses(project, "scripts-" + name + "/" + HOST + ".sh");
        assertChanged(play(playbook), 0);
    }

    private static void assertChanged(Cluster.Run run, int changes) {
        assertThat(run.succeeded().recap(HOST).changed()).as(run.output()).isEqualTo(changes);
        assertThat(run.output()).doesNotContain("sesame", "-password", "14E65567");
    }

    private static Cluster.Run run(String... tasks) {
        String text = "- hosts: all\n  gather_facts: false\n  become: true\n  tasks:\n    - "
                + String.join("\n    - ", tasks);
        return play(project.write("site.yml", text).path("site.yml"));
    }

    private static Cluster.Run play(Path playbook, String... flags) {
        Stream<String> files = Stream.of(
                playbook.toString(),
                "-i",
                cluster.inventory(folder, "").toString(),
                "-e",
                "@" + folder + "/secret.yml");
        return cluster.hpcplay(Stream.concat(files, Stream.of(flags)).toArray(String[]::new));
    }

    private static String sql(String statements) {
        return onHost(Shell.of("mariadb", "-N", "--raw", "-e", statements).text());
    }

    private static String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }
}
