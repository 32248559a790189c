package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The {@code target} of {@code mysql_db}: a file of SQL on the host, compressed if its name says so. */
record MysqlDump(Arguments arguments, MysqlClient client, Optional<String> encoding, Host host) {
    private static final Parameter<String> TARGET = Parameter.text("target", "The dump's path on the host.");
    private static final Parameter<Boolean> SINGLE_TRANSACTION = Parameter.bool(
                    "single_transaction", "Dump in one transaction, without locking the tables.")
            .orElse(false);
    private static final Parameter<List<String>> IGNORE_TABLES = Parameter.list(
                    "ignore_tables", "Tables to leave out of a dump, each as database.table.")
            .orElse(List.of());
    static final List<Parameter<?>> PARAMETERS = List.of(TARGET, SINGLE_TRANSACTION, IGNORE_TABLES);

    /** Dumps the databases, or all if none is named. A dump that fails leaves an earlier one in place. */
    Command writing(List<String> databases) {
        Shell dump = withEncoding(client.dumper())
                .flag("--single-transaction", arguments.get(SINGLE_TRANSACTION))
                .args(arguments.get(IGNORE_TABLES).stream()
                        .map(table -> "--ignore-table=" + table)
                        .toList())
                .flag("--all-databases", databases.isEmpty())
                .flag("--databases", databases.size() > 1)
                .operands(databases.toArray());
        return client.command(Command.Kind.OPEN_ENDED, file().writing(dump), List.of())
                .described(subject(databases), "dump to " + arguments.get(TARGET));
    }

    /** Imports into the one database, or into the server if none is named. */
    Command importing(List<String> databases) {
        Shell script = file().reading(withEncoding(client.client()).operands(databases.toArray()), host);
        return client.command(Command.Kind.OPEN_ENDED, script, List.of())
                .described(subject(databases), "import " + arguments.get(TARGET));
    }

    private DumpFile file() {
        return new DumpFile(HostPath.written(arguments.get(TARGET), host));
    }

    private Shell withEncoding(Shell program) {
        return program.args(
                encoding.map(name -> "--default-character-set=" + name).stream().toList());
    }

    private static String subject(List<String> databases) {
        return databases.isEmpty() ? "all databases" : "database " + String.join(", ", databases);
    }
}
