package hpcplay.module.database;

import hpcplay.host.HostFailure;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Optional;

/** The account {@code user@host}, if the server has it. */
record MysqlAccount(MysqlClient client, String user, String host)
        implements MysqlClient.Query<Optional<MysqlAccount.Found>> {
    static final String NATIVE_PLUGIN = "mysql_native_password";

    /** The hash is empty unless the account logs in by {@link #NATIVE_PLUGIN}. */
    record Found(Value hash, TlsRequirement tls, Grants grants) {}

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

    String subject() {
        return "database user " + user + "@" + host;
    }

    @Override
    public List<String> statements() {
        String row = " FROM mysql.user WHERE user = " + Sql.text(user) + " AND host = " + Sql.text(host);
        return List.of(
                "SELECT IF(plugin = " + Sql.text(NATIVE_PLUGIN) + ", authentication_string, ''), "
                        + TlsRequirement.COLUMNS + row,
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
        if (columns.size() != 5) throw new HostFailure("cannot make sense of the " + subject() + " in mysql.user");
        return Optional.of(new Found(
                Values.secret(Value.of(columns.get(0))),
                TlsRequirement.stored(columns.get(1), columns.subList(2, 5)),
                Grants.shown(rows)));
    }
}
