package hpcplay.module.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MysqlTest {
    /** Of the password "secret". */
    private static final String HASH = "*14E65567ABDB5135D0CFD9A70B3032C179A49EE7";

    private final CannedHost host = new CannedHost().says(MysqlClient.Query.class::isInstance, CannedHost.reply(0, ""));

    @Test
    void aNewUserIsOneCommandWhosePasswordIsOnlyOnStandardInput() {
        String task = "{name: app, password: secret, login_password: master, priv: 'shop.*:select'}";
        Command command = (Command) host.run("mysql_user", task).changes().get(0);
        assertThat(command.script().body())
                .contains("CREATE USER", "GRANT SELECT ON `shop`.*")
                .doesNotContain("secret", "master", HASH);
        assertThat(host.roundTrips()).isEqualTo(1);
        assertThat(host.notes("mysql_user", task)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            app  | password: secret                                  | ""
            app  | password: other                                   | set the password
            app  | password: other, update_password: on_create       | ""
            app  | password: '*14e65567abdb5135d0cfd9a70b3032c179a49ee7', encrypted: yes | ""
            app  | priv: '*.*:replication  client/`a.b`.*:all,grant' | ""
            app  | priv: 'a.b.*:ALL', append_privs: true             | ""
            app  | priv: 'a.b.*:ALL,GRANT'                           | revoke REPLICATION CLIENT ON *.*
            root | priv: 'a.b.*:ALL,GRANT'                           | ""
            root | priv: 'a.b.*:DROP,GRANT'                          | revoke ALL PRIVILEGES ON `a.b`.*; grant DROP ON `a.b`.*
            app  | priv: 'a.b.*:GRANT/c.*:DROP', subtract_privs: yes | revoke GRANT OPTION ON `a.b`.*
            app  | priv: 'function c.f:execute', append_privs: yes   | grant EXECUTE ON FUNCTION `c`.`f`
            app  | tls_requires: {ssl: null, X509: null}             | require X509
            app  | plugin: unix_socket                               | log in by unix_socket
            app  | plugin: unix_socket, update_password: on_create   | ""
            app  | plugin: mysql_native_password, password: secret   | ""
            app  | resource_limits: {max_user_connections: 5}        | ""
            app  | resource_limits: {MAX_USER_CONNECTIONS: '0'}      | limit to MAX_USER_CONNECTIONS 0
            app  | state: absent                                     | remove
            """)
    void anAccountIsComparedWithWhatTheServerShows(String user, String arguments, String expected) {
        host.says(MysqlAccount.class::isInstance, CannedHost.reply(0, HASH + """
                \t\t\t\t\tmysql_native_password\t0\t0\t0\t5
                GRANT `auditor` TO `app`@`localhost`
                GRANT BINLOG MONITOR ON *.* TO `app`@`localhost` IDENTIFIED BY PASSWORD '*14E6'
                GRANT ALL PRIVILEGES ON `a.b`.* TO `app`@`localhost` WITH GRANT OPTION
                GRANT PROXY ON ''@'%' TO 'app'@'localhost' WITH GRANT OPTION
                """));
        String notes = String.join("; ", host.notes("mysql_user", "{name: " + user + ", " + arguments + "}"));
        assertThat(notes.replace("database user " + user + "@localhost: ", "")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mysql_user | name: a, priv: ALL                              | must be like 'db.*:ALL
            mysql_user | name: a, priv: 'db:ALL'                         | must be like 'db.*:ALL
            mysql_user | name: a, priv: 'db.*:'                          | must be like 'db.*:ALL
            mysql_user | name: a, priv: 'db.*:SELECT; DROP'              | must be like 'db.*:ALL
            mysql_user | name: a, password: "two\\nlines"                 | must be one line of text
            mysql_user | name: a, password: plain, encrypted: true       | must be a hash
            mysql_user | name: "a\\nb"                                    | cannot hold a line break
            mysql_user | name: a, tls_requires: {tls: yes}               | with the keys SSL
            mysql_user | name: a, host_all: true                         | cannot create the user a
            mysql_user | name: a, append_privs: yes, subtract_privs: yes | only one of
            mysql_user | name: a, password: b, plugin: unix_socket       | leave out it or 'plugin'
            mysql_user | name: a, resource_limits: {MAX_SIZE: 1}         | a mapping to numbers
            mysql_db   | name: a, dump_extra_args: '"open'               | quotes are closed
            mysql_db   | name: all, state: absent                        | stands for every database
            mysql_db   | name: ['']                                      | must name a database
            mysql_db   | name: [a, b], state: import, target: /a.sql     | into one database
            mysql_db   | name: a, state: dump, target: /a.sql            | no database a to dump
            mysql_db   | name: a, state: import                          | needs 'target'
            """)
    void badArgumentsAreRefused(String module, String arguments, String message) {
        assertThatThrownBy(() -> host.run(module, "{" + arguments + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
