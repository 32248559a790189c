package hpcplay.module.database;

import static hpcplay.module.database.PostgresqlClient.identifier;
import static hpcplay.module.database.PostgresqlClient.text;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Keeps a PostgreSQL database present or absent, dumps it, or restores a dump. */
public final class PostgresqlDbModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT,
        DUMP,
        RESTORE
    }

    /** A database's settings, by the names of their parameters. */
    record Database(PostgresqlClient client, String name) implements PostgresqlClient.Query<Map<String, String>> {
        @Override
        public List<String> columns() {
            return List.of(
                    "pg_get_userbyid(datdba)",
                    "pg_encoding_to_char(encoding)",
                    "datcollate",
                    "datctype",
                    "datconnlimit",
                    "spcname",
                    "coalesce(shobj_description(d.oid, 'pg_database'), '')");
        }

        @Override
        public String from() {
            return "pg_database d JOIN pg_tablespace t ON t.oid = dattablespace WHERE datname = " + text(name);
        }

        @Override
        public Map<String, String> read(List<String> row) {
            return PostgresqlSettings.named(
                    List.of("owner", "encoding", "lc_collate", "lc_ctype", "conn_limit", "tablespace", "comment"), row);
        }

        String sql() {
            return "DATABASE " + identifier(name);
        }

        String subject() {
            return "database " + name;
        }
    }

    private static final Parameter<String> NAME =
            Parameter.text("name", "The database.").aliases("db").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What to do.").orElse(State.PRESENT);
    private static final Parameter<String> OWNER = Parameter.text("owner", "The role that owns it.");
    private static final Parameter<String> TEMPLATE = Parameter.text("template", "What a new database is a copy of.");
    private static final Parameter<String> ENCODING = Parameter.text("encoding", "Its character set.");
    private static final Parameter<String> COLLATE = Parameter.text("lc_collate", "The locale that it sorts by.");
    private static final Parameter<String> CTYPE = Parameter.text("lc_ctype", "The locale of its character classes.");
    private static final Parameter<Long> LIMIT = Parameter.integer("conn_limit", "The most connections; -1 for any.");
    private static final Parameter<String> TABLESPACE = Parameter.text("tablespace", "Where its tables go.");
    private static final Parameter<String> COMMENT = Parameter.text("comment", "Its description.");
    private static final Parameter<Boolean> FORCE =
            Parameter.bool("force", "End its connections to drop it.").orElse(false);
    private static final Parameter<String> TARGET = Parameter.text("target", "The dump's path on the host.");
    private static final Parameter<List<String>> TARGET_OPTS =
            DumpFile.words("target_opts", "Further options of the program that dumps or restores.");
    private static final Parameter<List<String>> DUMP_OPTS =
            DumpFile.words("dump_extra_args", "Further options of pg_dump.");
    private static final Parameter<String> MAINTENANCE_DB =
            Parameter.text("maintenance_db", "The database to log in to.").orElse("postgres");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "postgresql_db",
                    "Keeps a PostgreSQL database present or absent.",
                    NAME,
                    STATE,
                    OWNER,
                    TEMPLATE,
                    ENCODING,
                    COLLATE,
                    CTYPE,
                    LIMIT,
                    TABLESPACE,
                    COMMENT,
                    FORCE,
                    TARGET,
                    TARGET_OPTS,
                    DUMP_OPTS,
                    MAINTENANCE_DB)
            .plus(PostgresqlClient.PARAMETERS);

    /** The settings that only a new database can be given. */
    private static final List<Parameter<String>> FIXED = List.of(ENCODING, COLLATE, CTYPE);

    /** pg_dump's formats other than SQL, by the dump's extension. */
    private static final Map<String, String> ARCHIVES = Map.of("tar", "tar", "pgc", "custom");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Database database =
                new Database(PostgresqlClient.of(arguments, arguments.get(MAINTENANCE_DB)), arguments.get(NAME));
        Optional<Map<String, String>> found = host.observe(database);
        State state = arguments.get(STATE);
        if (found.isEmpty() && (state == State.DUMP || state == State.RESTORE))
            throw HostFailure.missing("there is no " + database.subject() + "; 'state: present' makes one");
        Optional<Command> command = switch (state) {
            case PRESENT ->
                found.isPresent() ? alter(database, found.get(), arguments) : Optional.of(create(database, arguments));
            case ABSENT -> found.map(settings -> drop(database, arguments.get(FORCE)));
            case DUMP -> Optional.of(dump(database, target(arguments, host), arguments));
            case RESTORE -> Optional.of(restore(database, target(arguments, host), arguments, host));
        };
        return Step.converge(command.stream().toList(), Result.ok().with("db", database.name()));
    }

    private static Command create(Database database, Arguments arguments) {
        StringBuilder create = new StringBuilder("CREATE " + database.sql());
        Map<String, String> start = new LinkedHashMap<>();
        given(arguments, TEMPLATE).ifPresent(name -> create.append(" TEMPLATE ").append(identifier(name)));
        for (Parameter<String> setting : List.of(OWNER, TABLESPACE, ENCODING, COLLATE, CTYPE)) {
            given(arguments, setting).ifPresent(value -> {
                create.append(" " + setting.name().toUpperCase(Locale.ROOT) + " ")
                        .append(FIXED.contains(setting) ? text(value) : identifier(value));
                start.put(setting.name(), value);
            });
        }
        PostgresqlSettings settings = settings(database, start, arguments);
        List<String> statements = new ArrayList<>(List.of(create.toString()));
        statements.addAll(settings.statements());
        // Open-ended, so that a dry run does not fail a later task that logs in to it.
        return database.client()
                .command(Command.Kind.OPEN_ENDED, database.client().running(statements), List.of())
                .causing(database, Optional.of(settings.state()))
                .described(
                        database.subject(),
                        "create" + given(arguments, OWNER).map(" for "::concat).orElse(""));
    }

    private static Optional<Command> alter(Database database, Map<String, String> found, Arguments arguments) {
        for (Parameter<String> setting : FIXED) {
            String held = found.getOrDefault(setting.name(), "");
            Optional<String> wanted = given(arguments, setting);
            if (!held.isEmpty() && wanted.isPresent() && !plain(wanted.get()).equals(plain(held))) {
                throw new HostFailure(
                        "the %s has the %s %s, which cannot become %s; dump it and restore it in a new one"
                                .formatted(database.subject(), setting.name(), held, wanted.get()));
            }
        }
        PostgresqlSettings settings = settings(database, found, arguments);
        return settings.alteration(database.client(), database.subject())
                .map(command -> command.causing(database, Optional.of(settings.state())));
    }

    private static PostgresqlSettings settings(Database database, Map<String, String> found, Arguments arguments) {
        String alter = "ALTER " + database.sql();
        PostgresqlSettings settings = new PostgresqlSettings(found);
        settings.want("owner", given(arguments, OWNER), role -> alter + " OWNER TO " + identifier(role));
        settings.want(
                "tablespace", given(arguments, TABLESPACE), name -> alter + " SET TABLESPACE " + identifier(name));
        settings.want(
                "conn_limit", arguments.find(LIMIT).map(String::valueOf), most -> alter + " CONNECTION LIMIT " + most);
        settings.want(
                "comment", arguments.find(COMMENT), words -> "COMMENT ON " + database.sql() + " IS " + text(words));
        return settings;
    }

    private static Command drop(Database database, boolean force) {
        return database.client()
                .command(List.of("DROP " + database.sql() + (force ? " WITH (FORCE)" : "")))
                .causing(database, Optional.empty())
                .described(database.subject(), "drop, with all its data");
    }

    private static Command dump(Database database, DumpFile file, Arguments arguments) {
        PostgresqlClient client = database.client().in(database.name());
        Shell dump = client.archiver("pg_dump")
                .arg("--format=" + ARCHIVES.getOrDefault(file.extension(), "plain"))
                .args(arguments.find(TARGET_OPTS).orElse(List.of()))
                .args(arguments.find(DUMP_OPTS).orElse(List.of()));
        return client.command(Command.Kind.OPEN_ENDED, file.writing(dump), List.of())
                .described(database.subject(), "dump to " + file.path());
    }

    private static Command restore(Database database, DumpFile file, Arguments arguments, Host host) {
        PostgresqlClient client = database.client().in(database.name());
        Shell load = ARCHIVES.containsKey(file.extension())
                ? client.archiver("pg_restore").arg("--exit-on-error")
                : client.session();
        Shell script = file.reading(load.args(arguments.find(TARGET_OPTS).orElse(List.of())), host);
        return client.command(Command.Kind.OPEN_ENDED, script, List.of())
                .described(database.subject(), "restore " + file.path());
    }

    private static DumpFile target(Arguments arguments, Host host) {
        String path = given(arguments, TARGET)
                .orElseThrow(() -> new HostFailure("a dump needs 'target', the path of its file on the host"));
        DumpFile file = new DumpFile(HostPath.written(path, host));
        if (file.extension().equals("dir"))
            throw new HostFailure("a dump cannot be a folder; end 'target' in .pgc for pg_restore's own format");
        return file;
    }

    /** UTF-8 and utf8 are one encoding. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "").replace("unicode", "utf8");
    }

    /** Roles pass an empty text for "the server's default". */
    private static Optional<String> given(Arguments arguments, Parameter<String> parameter) {
        return arguments.find(parameter).filter(value -> !value.isEmpty());
    }
}
