package hpcplay.module.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresqlTest {
    /** Of the password "pencil", with the salt of RFC 7677's example. */
    private static final String VERIFIER = "SCRAM-SHA-256$4096:W22ZaJ0SNY7soEsUEjb6gQ==$"
            + "WG5d8oPm3OtcPnkdi4Uo7BkeZkBFzpcXkuLmtbsT4qY=:wfPLwcE6nTWhTAmQ7tl2KeoiWGPlZqQxSrmfPwDl2dU=";

    private final CannedHost host =
            new CannedHost().says(PostgresqlClient.Query.class::isInstance, CannedHost.reply(0, ""));

    @Test
    void aNewUserIsOneCommandWhosePasswordIsOnlyOnStandardInput() {
        String task = "{name: app, password: pencil, login_password: master, role_attr_flags: CREATEDB}";
        Command command = (Command) host.run("postgresql_user", task).changes().get(0);
        assertThat(command.script().text())
                .contains("CREATE ROLE \"app\" LOGIN", "ALTER ROLE \"app\" CREATEDB")
                .doesNotContain("pencil", "master", "SCRAM-SHA-256$");
        assertThat(host.notes("postgresql_user", task)).isEmpty();
    }

    @Test
    void theServerGetsAHashUnlessItMustPrepareThePassword() {
        assertThat(new PostgresqlPassword("app", "pencil").forServer()).startsWith("SCRAM-SHA-256$4096:");
        assertThat(new PostgresqlPassword("app", VERIFIER).forServer()).isEqualTo(VERIFIER);
        PostgresqlPassword softHyphen = new PostgresqlPassword("app", "pen\u00ADcil");
        assertThat(softHyphen.forServer()).isEqualTo("pen\u00ADcil");
        assertThat(softHyphen.matches(VERIFIER)).isTrue();
    }

    @Test
    void anOldHashIsOfThePasswordAndTheName() {
        String stored = "md53175bce1d3201d16594cebf9d7eb3f9d";
        assertThat(new PostgresqlPassword("postgres", "postgres").matches(stored))
                .isTrue();
        assertThat(new PostgresqlPassword("other", "postgres").matches(stored)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            password: pencil                            | ""
            password: other                             | set the password
            password: other, no_password_changes: true  | ""
            password: ''                                | remove the password
            role_attr_flags: 'login, NOSUPERUSER'       | ""
            role_attr_flags: 'CREATEDB,NOLOGIN'         | CREATEDB false -> true, LOGIN true -> false
            conn_limit: 5, comment: ''                  | conn_limit -1 -> 5, comment ours -> none
            state: absent                               | remove
            """)
    void aRoleIsComparedWithWhatTheServerShows(String arguments, String expected) {
        answer(PostgresqlRole.class, "false,false,false,true,true,false,false,-1,infinity,ours");
        answer(PostgresqlRole.Hash.class, VERIFIER);
        assertThat(String.join("; ", host.notes("postgresql_user", "{name: app, " + arguments + "}")))
                .isEqualTo(expected.isEmpty() ? "" : "database user app: " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            encoding: utf-8, owner: app, template: other | ""
            owner: '', lc_collate: C.utf8                | ""
            owner: clerk, conn_limit: 9                  | owner app -> clerk, conn_limit -1 -> 9
            state: absent                                | drop, with all its data
            """)
    void aDatabaseIsComparedWithWhatTheServerShows(String arguments, String expected) {
        aDatabaseExists();
        assertThat(String.join("; ", host.notes("postgresql_db", "{name: shop, " + arguments + "}")))
                .isEqualTo(expected.isEmpty() ? "" : "database shop: " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgresql_user | name: a, role_attr_flags: 'LOGIN; DROP'     | must be some of SUPERUSER
            postgresql_user | name: a, password: "two\\nlines"             | must be one line of text
            postgresql_user | name: a, encrypted: false                   | stores no plain password
            postgresql_user | name: "a\\nb"                                | cannot hold a line break
            postgresql_user | name: ''                                    | 1 to 63 bytes
            postgresql_db   | name: shop, encoding: LATIN1                | has the encoding UTF8, which cannot become
            postgresql_db   | name: shop, state: dump                     | needs 'target'
            postgresql_db   | name: shop, state: dump, target: /tmp/a.dir | cannot be a folder
            """)
    void mistakesAreRefused(String module, String arguments, String message) {
        aDatabaseExists();
        assertThatThrownBy(() -> host.run(module, "{" + arguments + "}"))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private void aDatabaseExists() {
        answer(PostgresqlDbModule.Database.class, "app,UTF8,C.UTF-8,C.UTF-8,-1,pg_default,");
    }

    private void answer(Class<?> question, String columns) {
        String row = Stream.of(columns.split(",", -1))
                .map(column -> HexFormat.of().formatHex(column.getBytes(UTF_8)))
                .collect(joining("|", "", "\n"));
        host.says(question::isInstance, CannedHost.reply(0, row));
    }
}
