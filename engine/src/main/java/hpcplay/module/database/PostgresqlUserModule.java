package hpcplay.module.database;

import static hpcplay.module.database.PostgresqlClient.text;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a PostgreSQL role present, with its password and attributes, or absent. */
public final class PostgresqlUserModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT
    }

    private static final Parameter<String> NAME =
            Parameter.text("name", "The role.").aliases("user").required();
    private static final Parameter<State> STATE = Parameter.choice("state", State.class, "Whether it should be there.")
            .orElse(State.PRESENT);
    private static final Parameter<String> PASSWORD =
            Passwords.parameter("password", "The password or its hash; empty for none.");
    private static final Parameter<Boolean> ENCRYPTED = Parameter.of(
            "encrypted",
            "Store the password as a hash.",
            "true, as PostgreSQL stores no plain password",
            value -> Values.asBoolean(value).filter(Boolean::booleanValue));
    private static final Parameter<Boolean> KEEP_PASSWORD = Parameter.bool(
                    "no_password_changes", "Give the password only to a new role.")
            .orElse(false);
    private static final Parameter<Map<String, Boolean>> FLAGS = Parameter.of(
                    "role_attr_flags",
                    "Its attributes.",
                    "some of " + String.join(", ", PostgresqlRole.FLAGS) + ", each with or without NO before it",
                    PostgresqlUserModule::flags)
            .orElse(Map.of());
    private static final Parameter<Long> LIMIT = Parameter.integer("conn_limit", "The most connections; -1 for any.");
    private static final Parameter<String> EXPIRES = Parameter.text("expires", "When the password ends, or infinity.");
    private static final Parameter<String> COMMENT = Parameter.text("comment", "Its description.");
    private static final Parameter<String> DATABASE =
            Parameter.text("login_db", "The database to log in to.").aliases("db");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "postgresql_user",
                    "Keeps a PostgreSQL role present or absent.",
                    NAME,
                    STATE,
                    PASSWORD,
                    ENCRYPTED,
                    KEEP_PASSWORD,
                    FLAGS,
                    LIMIT,
                    EXPIRES,
                    COMMENT,
                    DATABASE)
            .plus(PostgresqlClient.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String database =
                arguments.find(DATABASE).filter(name -> !name.isEmpty()).orElse("postgres");
        PostgresqlRole role = new PostgresqlRole(PostgresqlClient.of(arguments, database), arguments.get(NAME));
        Host host = context.host();
        Optional<Map<String, String>> found = host.observe(role);
        List<Command> commands = switch (arguments.get(STATE)) {
            case PRESENT ->
                found.isPresent() ? alter(role, found.get(), arguments, host) : List.of(create(role, arguments, host));
            case ABSENT -> found.isPresent() ? List.of(drop(role)) : List.of();
        };
        Result result = Result.ok().with("user", role.name());
        boolean removed = arguments.get(STATE) == State.ABSENT && found.isPresent();
        return Step.converge(commands, removed ? result.with("user_removed", true) : result);
    }

    /** In one transaction, or a run that is cut short could leave a role whose password no later run may set. */
    private static Command create(PostgresqlRole role, Arguments arguments, Host host) {
        PostgresqlSettings settings = settings(role, role.fresh(), arguments, host);
        List<String> statements = new ArrayList<>(List.of("CREATE " + role.sql() + " LOGIN"));
        statements.addAll(settings.statements());
        // Open-ended, so that a dry run does not fail a later task that grants it something.
        Command command = withPassword(
                        Command.Kind.OPEN_ENDED,
                        role,
                        statements,
                        password(role, arguments).orElse(none(role)))
                .causing(role, Optional.of(settings.state()))
                .described(role.subject(), "create");
        return settings.described(command, role.subject());
    }

    private static List<Command> alter(PostgresqlRole role, Map<String, String> found, Arguments arguments, Host host) {
        PostgresqlSettings settings = settings(role, found, arguments, host);
        Optional<Command> attributes = settings.alteration(role.client(), role.subject())
                .map(command -> command.causing(role, Optional.of(settings.state())));
        Optional<Command> password = password(role, arguments)
                .filter(wanted -> !arguments.get(KEEP_PASSWORD) && !wanted.matches(stored(role, host)))
                .map(wanted -> withPassword(Command.Kind.BOUNDED, role, List.of(), wanted)
                        .described(
                                role.subject(), wanted.given().isEmpty() ? "remove the password" : "set the password"));
        return Stream.concat(attributes.stream(), password.stream()).toList();
    }

    private static PostgresqlSettings settings(
            PostgresqlRole role, Map<String, String> found, Arguments arguments, Host host) {
        String alter = "ALTER " + role.sql() + " ";
        PostgresqlSettings settings = new PostgresqlSettings(found);
        arguments
                .get(FLAGS)
                .forEach((flag, wanted) -> settings.want(
                        flag, Optional.of(wanted.toString()), on -> alter + (on.equals("true") ? "" : "NO") + flag));
        settings.want(
                "conn_limit", arguments.find(LIMIT).map(String::valueOf), most -> alter + "CONNECTION LIMIT " + most);
        settings.want(
                "expires",
                arguments.find(EXPIRES).flatMap(time -> host.observe(new PostgresqlRole.Time(role.client(), time))),
                time -> alter + "VALID UNTIL " + text(time));
        settings.want("comment", arguments.find(COMMENT), words -> "COMMENT ON " + role.sql() + " IS " + text(words));
        return settings;
    }

    /** Runs the statements, and then sets the password, which is in no text that we store. */
    private static Command withPassword(
            Command.Kind kind, PostgresqlRole role, List<String> statements, PostgresqlPassword password) {
        PostgresqlClient client = role.client();
        List<String> first = new ArrayList<>(List.of("BEGIN", "SET LOCAL password_encryption = 'scram-sha-256'"));
        first.addAll(statements);
        String alter = "ALTER " + role.sql() + " PASSWORD";
        String secret = password.forServer();
        Command command;
        if (secret.isEmpty()) {
            first.addAll(List.of(alter + " NULL", "COMMIT"));
            command = client.command(kind, client.running(first), List.of());
        } else {
            Shell script = Shell.script("""
                    IFS= read -r password
                    {
                      {}
                      printf "%s E'%s';\\nCOMMIT;\\n" {} "$(printf %s "$password" | LC_ALL=C sed "s/['\\\\\\\\]/&&/g")"
                    } | {}""", SqlClient.printing(first), alter, client.session());
            command = client.command(kind, script, List.of(secret));
        }
        return command.causing(role.hash(), Optional.of(Values.secret(Value.of(secret))));
    }

    private static Command drop(PostgresqlRole role) {
        return role.client()
                .command(List.of("DROP " + role.sql()))
                .causing(role, Optional.empty())
                .described(role.subject(), "remove");
    }

    private static Optional<PostgresqlPassword> password(PostgresqlRole role, Arguments arguments) {
        return arguments.find(PASSWORD).map(given -> new PostgresqlPassword(role.name(), given));
    }

    private static PostgresqlPassword none(PostgresqlRole role) {
        return new PostgresqlPassword(role.name(), "");
    }

    private static String stored(PostgresqlRole role, Host host) {
        return host.observe(role.hash())
                .map(Values::reveal)
                .map(PythonText::str)
                .orElse("");
    }

    private static Optional<Map<String, Boolean>> flags(Value written) {
        Map<String, Boolean> flags = new LinkedHashMap<>();
        for (String word : PythonText.str(written).split(",", -1)) {
            if (word.isBlank()) continue;
            String keyword = word.strip().toUpperCase(Locale.ROOT);
            String flag = keyword.replaceFirst("^NO", "");
            if (!PostgresqlRole.FLAGS.contains(flag)) return Optional.empty();
            flags.put(flag, flag.equals(keyword));
        }
        return Optional.of(flags);
    }
}
