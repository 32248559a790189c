package hpcplay.module.database;

import hpcplay.host.HostFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words in which a server speaks of replication. MySQL 8.4 has dropped the old ones.
 *
 * @param version such as 80022 for 8.0.22
 */
record ReplicationDialect(boolean mariadb, int version) {
    private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+).*");

    record Question(MysqlClient client) implements MysqlClient.Query<ReplicationDialect> {
        @Override
        public List<String> statements() {
            return List.of("SELECT VERSION()");
        }

        @Override
        public ReplicationDialect read(List<String> rows) {
            Matcher parts = VERSION.matcher(String.join(" ", rows));
            if (!parts.matches()) throw new HostFailure("cannot make sense of the server's version " + rows);
            int version = 0;
            for (int i = 1; i <= 3; i++) version = version * 100 + Integer.parseInt(parts.group(i));
            return new ReplicationDialect(parts.group().contains("MariaDB"), version);
        }
    }

    String replica() {
        return version >= (mariadb ? 100501 : 80022) ? "REPLICA" : "SLAVE";
    }

    String change() {
        return isMysqlSince(80023) ? "CHANGE REPLICATION SOURCE" : "CHANGE MASTER";
    }

    /** An option of {@link #change}, by the name of its parameter. */
    String option(String upperCaseName) {
        return upperCaseName.replaceFirst("^PRIMARY", isMysqlSince(80023) ? "SOURCE" : "MASTER");
    }

    String showPrimary() {
        return isMysqlSince(80200) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS";
    }

    String resetPrimary() {
        return isMysqlSince(80200) ? "RESET BINARY LOGS AND GTIDS" : "RESET MASTER";
    }

    /** In bytes. */
    int longestPassword() {
        return mariadb ? 96 : 32;
    }

    private boolean isMysqlSince(int first) {
        return !mariadb && version >= first;
    }
}
