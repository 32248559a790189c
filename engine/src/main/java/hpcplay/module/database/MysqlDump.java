package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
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
    private static final Parameter<Boolean> QUICK = Parameter.bool(
                    "quick", "Dump row by row, and not a table at a time.")
            .orElse(true);
    private static final Parameter<Boolean> HEX_BLOB =
            Parameter.bool("hex_blob", "Dump binary columns in hexadecimal.").orElse(false);
    private static final Parameter<Boolean> SKIP_LOCK_TABLES = Parameter.bool(
                    "skip_lock_tables", "Dump without locking the tables.")
            .orElse(false);
    private static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Go on with a dump or import after an error in SQL.")
            .orElse(false);
    private static final Parameter<List<String>> MASTER_DATA = Parameter.choice(
            "master_data",
            Map.of("0", List.<String>of(), "1", List.of("--master-data=1"), "2", List.of("--master-data=2")),
            "Put the binary log's position in the dump: 1 as a statement, 2 as a comment.");
    private static final Parameter<List<String>> EXTRA =
            DumpFile.words("dump_extra_args", "Further options of the dump program.");
    private static final Parameter<Boolean> PIPEFAIL =
            Parameter.bool("pipefail", "Of no effect, as a dump that fails always fails the task.");
    private static final Parameter<Boolean> USE_SHELL =
            Parameter.bool("use_shell", "Of no effect, as an import always runs in a shell.");
    static final List<Parameter<?>> PARAMETERS = List.of(
            TARGET,
            SINGLE_TRANSACTION,
            IGNORE_TABLES,
            QUICK,
            HEX_BLOB,
            SKIP_LOCK_TABLES,
            FORCE,
            MASTER_DATA,
            EXTRA,
            PIPEFAIL,
            USE_SHELL);

    /** Dumps the databases, or all if none is named. A dump that fails leaves an earlier one in place. */
    Command writing(List<String> databases) {
        Shell dump = withCommonOptions(client.dumper())
                .flag("--single-transaction", arguments.get(SINGLE_TRANSACTION))
                .args(arguments.get(IGNORE_TABLES).stream()
                        .map(table -> "--ignore-table=" + table)
                        .toList())
                .flag("--skip-quick", !arguments.get(QUICK))
                .flag("--hex-blob", arguments.get(HEX_BLOB))
                .flag("--skip-lock-tables", arguments.get(SKIP_LOCK_TABLES))
                .args(arguments.find(MASTER_DATA).orElse(List.of()))
                .args(arguments.find(EXTRA).orElse(List.of()))
                .flag("--all-databases", databases.isEmpty())
                .flag("--databases", databases.size() > 1)
                .operands(databases.toArray());
        return client.command(Command.Kind.OPEN_ENDED, file().writing(dump), List.of())
                .described(subject(databases), "dump to " + arguments.get(TARGET));
    }

    /** Imports into the one database, or into the server if none is named. */
    Command importing(List<String> databases) {
        Shell script = file().reading(withCommonOptions(client.loader()).operands(databases.toArray()), host);
        return client.command(Command.Kind.OPEN_ENDED, script, List.of())
                .described(subject(databases), "import " + arguments.get(TARGET));
    }

    private DumpFile file() {
        return new DumpFile(HostPath.written(arguments.get(TARGET), host));
    }

    private Shell withCommonOptions(Shell program) {
        return program.flag("--force", arguments.get(FORCE))
                .args(encoding.map(name -> "--default-character-set=" + name).stream()
                        .toList());
    }

    private static String subject(List<String> databases) {
        return databases.isEmpty() ? "all databases" : "database " + String.join(", ", databases);
    }
}
