package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps databases present or absent, dumps them, or imports a dump. */
public final class MysqlDbModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT,
        DUMP,
        IMPORT
    }

    private record Exists(MysqlClient client, String name) implements MysqlClient.Query<Boolean> {
        @Override
        public List<String> statements() {
            return List.of("SELECT 1 FROM information_schema.schemata WHERE schema_name = " + Sql.text(name));
        }

        @Override
        public Boolean read(List<String> rows) {
            return !rows.isEmpty();
        }
    }

    /** As the only name of a dump or import, it stands for the whole server. */
    private static final String ALL = "all";

    private static final Parameter<List<String>> NAME =
            Parameter.list("name", "The databases.").aliases("db").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What to do.").orElse(State.PRESENT);
    private static final Parameter<String> ENCODING =
            Parameter.text("encoding", "The character set of a new database, or of a dump.");
    private static final Parameter<String> COLLATION = Parameter.text("collation", "The collation of a new database.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "mysql_db", "Keeps MariaDB databases present or absent.", NAME, STATE, ENCODING, COLLATION)
            .plus(MysqlDump.PARAMETERS)
            .plus(MysqlClient.PARAMETERS)
            .plus(MysqlClient.WRITING);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<String> names = arguments.get(NAME).stream().distinct().toList();
        State state = arguments.get(STATE);
        if (names.isEmpty()) return Step.done(Result.ok().with("db", names).with("db_list", names));
        if (names.contains("")) throw new HostFailure("'name' must name a database");
        if (names.contains(ALL) && (names.size() > 1 || state == State.PRESENT || state == State.ABSENT))
            throw new HostFailure(
                    "the name 'all' stands for every database, so use it alone, with state dump or import");
        if (state == State.IMPORT && names.size() > 1)
            throw new HostFailure("a dump is imported into one database; use the name 'all' if it makes its own");

        MysqlClient client = MysqlClient.of(arguments, context.host());
        List<String> named = names.stream().filter(name -> !name.equals(ALL)).toList();
        List<Exists> questions =
                named.stream().map(name -> new Exists(client, name)).toList();
        Host host = context.host();
        host.prefetch(questions);
        List<Exists> missing =
                questions.stream().filter(question -> !host.observe(question)).toList();
        Stream<Command> creations = missing.stream().map(database -> create(database, arguments));
        MysqlDump dump = new MysqlDump(arguments, client, given(arguments, ENCODING), host);
        Stream<Command> commands = switch (state) {
            case PRESENT -> creations;
            case ABSENT -> questions.stream().filter(host::observe).map(MysqlDbModule::drop);
            case DUMP -> {
                if (!missing.isEmpty())
                    throw HostFailure.missing(
                            "there is no database " + missing.get(0).name() + " to dump");
                yield Stream.of(dump.writing(named));
            }
            case IMPORT -> Stream.concat(creations, Stream.of(dump.importing(named)));
        };
        return Step.converge(
                commands.toList(),
                Result.ok().with("db", String.join(" ", names)).with("db_list", names));
    }

    private static Command create(Exists database, Arguments arguments) {
        String statement = "CREATE DATABASE IF NOT EXISTS " + Sql.identifier(database.name())
                + given(arguments, ENCODING)
                        .map(name -> " CHARACTER SET " + Sql.text(name))
                        .orElse("")
                + given(arguments, COLLATION)
                        .map(name -> " COLLATE " + Sql.text(name))
                        .orElse("");
        return change(database, statement, "create").causing(database, true);
    }

    private static Command drop(Exists database) {
        return change(database, "DROP DATABASE IF EXISTS " + Sql.identifier(database.name()), "drop, with all its data")
                .causing(database, false);
    }

    private static Command change(Exists database, String statement, String phrase) {
        return database.client().command(List.of(statement)).described("database " + database.name(), phrase);
    }

    /** Roles pass an empty text for "the server's default". */
    private static Optional<String> given(Arguments arguments, Parameter<String> parameter) {
        return arguments.find(parameter).filter(text -> !text.isEmpty());
    }
}
