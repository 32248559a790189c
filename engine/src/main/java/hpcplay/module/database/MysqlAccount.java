package hpcplay.module.database;

import hpcplay.host.HostFailure;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Optional;

/** The account {@code user@host}, if the server has it. */
record MysqlAccount(MysqlClient client, String user, String host)
        implements MysqlClient.Query<Optional<MysqlAccount.Found>> {
    static final String NATIVE_PLUGIN = "mysql_native_password";

    /** The hash is empty unless the account logs in by {@link #NATIVE_PLUGIN}. */
    record Found(Value hash, String plugin, TlsRequirement tls, ResourceLimits limits, Grants grants) {
        static final Found FRESH = new Found(Value.of(""), "", TlsRequirement.NONE, ResourceLimits.NONE, Grants.NONE);
    }

    /** The hosts from which a user has accounts. */
    record Hosts(MysqlClient client, String user) implements MysqlClient.Query<List<String>> {
        @Override
        public List<String> statements() {
            // MariaDB lists roles here too, with no host.
            return List.of(
                    "SELECT host FROM mysql.user WHERE host != '' AND user = " + Sql.text(user) + " ORDER BY host");
        }

        @Override
        public List<String> read(List<String> rows) {
            return rows;
        }
    }

    String sql() {
        return Sql.text(user) + "@" + Sql.text(host);
    }

    /** On MariaDB, a GRANT would bring back an account that has been removed, and with no password. */
    Shell ifThere(Shell script) {
        return Shell.script(
                "there=$({}) || exit\n[ -z \"$there\" ] || {}", client.running(List.of("SELECT 1" + row())), script);
    }

    private String row() {
        return " FROM mysql.user WHERE user = " + Sql.text(user) + " AND host = " + Sql.text(host);
    }

    String subject() {
        return "database user " + user + "@" + host;
    }

    @Override
    public List<String> statements() {
        String row = row();
        return List.of(
                "SELECT IF(plugin = " + Sql.text(NATIVE_PLUGIN) + ", authentication_string, ''), "
                        + TlsRequirement.COLUMNS + ", plugin, " + ResourceLimits.COLUMNS + row,
                // SHOW GRANTS fails for an account that is not there.
                "SET @question = IF(EXISTS(SELECT 1%s), %s, 'DO 0')"
                        .formatted(row, Sql.text("SHOW GRANTS FOR " + sql())),
                "PREPARE question FROM @question",
                "EXECUTE question");
    }

    @Override
    public Optional<Found> read(List<String> rows) {
        if (rows.isEmpty()) return Optional.empty();
        List<String> columns = List.of(rows.get(0).split("\t", -1));
        if (columns.size() != 10) throw new HostFailure("cannot make sense of the " + subject() + " in mysql.user");
        return Optional.of(new Found(
                Values.secret(Value.of(columns.get(0))),
                columns.get(5),
                TlsRequirement.stored(columns.get(1), columns.subList(2, 5)),
                ResourceLimits.stored(columns.subList(6, 10)),
                Grants.shown(rows)));
    }
}
