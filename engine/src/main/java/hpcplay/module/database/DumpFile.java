package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code target} of {@code mysql_db}: a file of SQL on the host, compressed if its name says so. */
record DumpFile(Arguments arguments, MysqlClient client, Optional<String> encoding, Host host) {
    private static final Parameter<String> TARGET = Parameter.text("target", "The dump's path on the host.");
    private static final Parameter<Boolean> SINGLE_TRANSACTION = Parameter.bool(
                    "single_transaction", "Dump in one transaction, without locking the tables.")
            .orElse(false);
    private static final Parameter<List<String>> IGNORE_TABLES = Parameter.list(
                    "ignore_tables", "Tables to leave out of a dump, each as database.table.")
            .orElse(List.of());
    static final List<Parameter<?>> PARAMETERS = List.of(TARGET, SINGLE_TRANSACTION, IGNORE_TABLES);

    private static final Map<String, String> COMPRESSORS =
            Map.of("gz", "gzip", "bz2", "bzip2", "xz", "xz", "zst", "zstd");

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
        // sh has no pipefail, so a failed dump would go unnoticed in a pipe to the compressor.
        Shell pack = compressor()
                .map(program -> Shell.script("{} -c <\"$work/sql\" >\"$work/dump\"", program))
                .orElse(Shell.script("mv \"$work/sql\" \"$work/dump\""));
        Shell script = Shell.script("""
                (
                  umask 077
                  work=$(mktemp -d {}.XXXXXX) || exit
                  trap 'rm -rf "$work"' EXIT
                  {} >"$work/sql" && {} && mv -fT "$work/dump" {}
                )""", path(), dump, pack, path());
        return client.command(Command.Kind.OPEN_ENDED, script, List.of())
                .described(subject(databases), "dump to " + arguments.get(TARGET));
    }

    /** Imports into the one database, or into the server if none is named. */
    Command importing(List<String> databases) {
        if (!host.observe(PathQuery.status(path())).followed().exists())
            throw HostFailure.missing("there is no " + path() + " on the host");
        Shell load = withEncoding(client.client()).operands(databases.toArray());
        Shell script = compressor()
                .map(program -> Shell.script("{} -t <{} && {} -dc <{} | {}", program, path(), program, path(), load))
                .orElse(Shell.script("{} <{}", load, path()));
        return client.command(Command.Kind.OPEN_ENDED, script, List.of())
                .described(subject(databases), "import " + arguments.get(TARGET));
    }

    private HostPath path() {
        return HostPath.written(arguments.get(TARGET), host);
    }

    private Optional<String> compressor() {
        String target = arguments.get(TARGET);
        return Optional.ofNullable(COMPRESSORS.get(target.substring(target.lastIndexOf('.') + 1)));
    }

    private Shell withEncoding(Shell program) {
        return program.args(
                encoding.map(name -> "--default-character-set=" + name).stream().toList());
    }

    private static String subject(List<String> databases) {
        return databases.isEmpty() ? "all databases" : "database " + String.join(", ", databases);
    }
}
