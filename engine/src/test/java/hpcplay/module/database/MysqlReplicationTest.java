package hpcplay.module.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MysqlReplicationTest {
    private final CannedHost host = new CannedHost();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            11.8.3-MariaDB-log | mode: startreplica, connection_name: a   | START REPLICA 'a'
            10.3.39-MariaDB    | mode: resetreplicaall                    | RESET SLAVE ALL
            11.8.3-MariaDB     | mode: changeprimary, master_ssl: true    | CHANGE MASTER TO MASTER_SSL=1
            11.8.3-MariaDB     | mode: changeprimary, master_user: "o'x"  | CHANGE MASTER TO MASTER_USER='o''x'
            8.0.22             | mode: resetprimary                       | RESET MASTER
            8.4.0              | mode: resetprimary                       | RESET BINARY LOGS AND GTIDS
            8.4.0              | mode: changeprimary, primary_port: 1, channel: a | CHANGE REPLICATION SOURCE TO SOURCE_PORT=1 FOR CHANNEL 'a'
            """)
    void eachServerIsAddressedInItsOwnWords(String version, String arguments, String statement) {
        server(version, "Slave_IO_Running\tSlave_SQL_Running\nNo\tNo\n");
        Value.Seq queries = (Value.Seq) run(arguments).get("queries").orElseThrow();
        assertThat(queries.items()).map(PythonText::str).containsExactly(statement);
    }

    @Test
    void aStatusKeepsNumbersNullsAndLineBreaks() {
        server("8.4.0", "Source_User\tSource_Port\tSeconds_Behind_Source\tLast_Error\n42\t3306\tNULL\ta\\nb\\\\n\n");
        assertThat(run("").value().fields())
                .containsEntry("Is_Replica", Value.TRUE)
                .containsEntry("Source_User", Value.of("42"))
                .containsEntry("Source_Port", Value.of(3306))
                .containsEntry("Seconds_Behind_Source", Value.NONE)
                .containsEntry("Last_Error", Value.of("a\nb\\n"));
    }

    @Test
    void aDryRunFollowsAReplicaFromItsStartToItsEnd() {
        server("11.8.3-MariaDB", "");
        assertThat(run("mode: startreplica").changed()).isFalse();
        assertThat(run("mode: changeprimary, primary_host: db1").changed()).isTrue();
        assertThat(run("mode: getreplica").get(Result.UNKNOWN_FIELD)).isPresent();
        assertThat(run("mode: startreplica").changed()).isTrue();
        assertThat(run("mode: startreplica").changed()).isFalse();
        assertThatThrownBy(() -> run("mode: resetreplica, fail_on_error: true")).hasMessageContaining("is running");
        assertThat(run("mode: stopreplica").changed()).isTrue();
        assertThat(run("mode: resetreplicaall").changed()).isTrue();
        assertThat(run("mode: getreplica").get("Is_Replica")).contains(Value.FALSE);
    }

    @Test
    void thePrimarysPasswordIsOnlyOnStandardInput() {
        server("11.8.3-MariaDB", "");
        var run = host.run("mysql_replication", "{mode: changeprimary, master_password: pencil}");
        Command command = (Command) run.changes().get(0);
        assertThat(command.stdin()).isPresent();
        assertThat(command.script().text()
                        + command.description()
                        + run.result().value())
                .contains("MASTER_PASSWORD")
                .doesNotContain("pencil");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode: changeprimary                                                      | nothing to change
            mode: changeprimary, master_password: 123456789012345678901234567890abc  | at most 32 bytes
            connection_name: a, channel: b                                           | only one of
            mode: resetprimary, fail_on_error: true                                  | no binary log
            """)
    void badArgumentsAreRefused(String arguments, String message) {
        server("8.4.0", "");
        assertThatThrownBy(() -> run(arguments)).isInstanceOf(HostFailure.class).hasMessageContaining(message);
    }

    private void server(String version, String status) {
        host.says(ReplicationDialect.Question.class::isInstance, CannedHost.reply(0, version + "\n"))
                .says(ReplicationStatus.class::isInstance, CannedHost.reply(0, status));
    }

    private Result run(String arguments) {
        return host.run("mysql_replication", "{" + arguments + "}").result();
    }
}
