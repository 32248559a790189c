package hpcplay.module.database;

import static hpcplay.module.database.PostgresqlClient.identifier;
import static hpcplay.module.database.PostgresqlClient.text;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A role's settings, if the server has it. Each flag is {@code true} or {@code false} under its keyword. */
record PostgresqlRole(PostgresqlClient client, String name) implements PostgresqlClient.Query<Map<String, String>> {
    static final List<String> FLAGS =
            List.of("SUPERUSER", "CREATEROLE", "CREATEDB", "INHERIT", "LOGIN", "REPLICATION", "BYPASSRLS");

    /** What the server keeps of the password. Only a superuser may ask. */
    record Hash(PostgresqlClient client, String name) implements PostgresqlClient.Query<Value> {
        @Override
        public List<String> columns() {
            return List.of("coalesce(rolpassword, '')");
        }

        @Override
        public String from() {
            return "pg_authid WHERE rolname = " + text(name);
        }

        @Override
        public Value read(List<String> row) {
            return Values.secret(Value.of(row.get(0)));
        }
    }

    record Exists(PostgresqlClient client, String name) implements PostgresqlClient.Query<String> {
        @Override
        public List<String> columns() {
            return List.of("rolname");
        }

        @Override
        public String from() {
            return "pg_roles WHERE rolname = " + text(name);
        }

        @Override
        public String read(List<String> row) {
            return row.get(0);
        }

        @Override
        public Optional<String> absence(Optional<String> answer) {
            return answer.isEmpty() ? Optional.of("database user " + name) : Optional.empty();
        }
    }

    /** A time as the server writes it. */
    record Time(PostgresqlClient client, String written) implements PostgresqlClient.Query<String> {
        @Override
        public List<String> columns() {
            return List.of("moment");
        }

        @Override
        public String from() {
            return "CAST(" + text(written) + " AS timestamptz) AS moment";
        }

        @Override
        public String read(List<String> row) {
            return row.get(0);
        }
    }

    @Override
    public List<String> columns() {
        return List.of(
                "rolsuper",
                "rolcreaterole",
                "rolcreatedb",
                "rolinherit",
                "rolcanlogin",
                "rolreplication",
                "rolbypassrls",
                "rolconnlimit",
                "coalesce(rolvaliduntil, 'infinity')",
                "coalesce(shobj_description(oid, 'pg_authid'), '')");
    }

    @Override
    public String from() {
        return "pg_roles WHERE rolname = " + text(name);
    }

    @Override
    public Map<String, String> read(List<String> row) {
        return PostgresqlSettings.named(
                Stream.concat(FLAGS.stream(), Stream.of("conn_limit", "expires", "comment"))
                        .toList(),
                row);
    }

    /** As CREATE USER leaves it. */
    Map<String, String> fresh() {
        return read(List.of("false", "false", "false", "true", "true", "false", "false", "-1", "infinity", ""));
    }

    Hash hash() {
        return new Hash(client, name);
    }

    String sql() {
        return "ROLE " + identifier(name);
    }

    String subject() {
        return "database user " + name;
    }
}
