package hpcplay.module.database;

import static hpcplay.module.database.PostgresqlClient.identifier;
import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Grants or revokes PostgreSQL's privileges and memberships. */
public final class PostgresqlPrivsModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT
    }

    private static final String EVERYBODY = "PUBLIC";
    private static final List<String> IMPLICIT_ROLES =
            List.of(EVERYBODY, "CURRENT_USER", "SESSION_USER", "CURRENT_ROLE");
    private static final List<String> PRIVILEGES = List.of(("ALL ALTER_SYSTEM CONNECT CREATE DELETE EXECUTE INSERT"
                    + " MAINTAIN REFERENCES SELECT SET TEMP TEMPORARY TRIGGER TRUNCATE UPDATE USAGE")
            .split(" "));
    private static final List<String> DEFAULT_KINDS = List.of("TABLES", "FUNCTIONS", "SEQUENCES", "TYPES");
    private static final String SCHEMAS = "SCHEMAS";
    private static final int MOST_NOTES = 20;

    private static final Parameter<String> DATABASE = Parameter.text("login_db", "The database that has the objects.")
            .aliases("db", "database")
            .required();
    private static final Parameter<List<String>> ROLES = Parameter.list("roles", "Who gets or loses them; also PUBLIC.")
            .aliases("role")
            .required();
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "Whether to grant or to revoke.")
            .orElse(State.PRESENT);
    private static final Parameter<List<String>> PRIVS = Parameter.list("privs", "The privileges; none for a group.")
            .aliases("priv")
            .orElse(List.of());
    private static final Parameter<PrivilegeTarget> TYPE = Parameter.choice(
                    "type", PrivilegeTarget.class, "The objects' kind.")
            .orElse(PrivilegeTarget.TABLE);
    private static final Parameter<List<String>> OBJS = Parameter.list(
                    "objs", "The objects, or ALL_IN_SCHEMA; for default_privs their kinds, or ALL_DEFAULT.")
            .aliases("obj")
            .orElse(List.of());
    private static final Parameter<String> SCHEMA =
            Parameter.text("schema", "The objects' schema: public if left out, none if 'not-specified'.");
    private static final Parameter<List<String>> TARGET_ROLES = Parameter.list(
                    "target_roles", "For default_privs, the roles whose future objects are meant.")
            .orElse(List.of());
    private static final Parameter<Boolean> GRANT_OPTION = Parameter.bool(
                    "grant_option", "Whether the roles may pass them on; unchanged if left out.")
            .aliases("admin_option");
    private static final Parameter<Boolean> FAIL_ON_ROLE = Parameter.bool(
                    "fail_on_role", "False passes over a role that does not exist.")
            .orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "postgresql_privs",
                    "Grants or revokes privileges on PostgreSQL's objects.",
                    DATABASE,
                    ROLES,
                    STATE,
                    PRIVS,
                    TYPE,
                    OBJS,
                    SCHEMA,
                    TARGET_ROLES,
                    GRANT_OPTION,
                    FAIL_ON_ROLE)
            .plus(PostgresqlClient.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Request request = new Request(arguments);
        request.check();
        PostgresqlClient client = PostgresqlClient.of(arguments, arguments.get(DATABASE));
        List<String> missing = missingRoles(arguments.get(ROLES), client, context.host());
        Result result = Result.ok().with("queries", List.of());
        for (String role : missing) {
            String complaint = "Role '" + role + "' does not exist";
            if (arguments.get(FAIL_ON_ROLE)) throw HostFailure.missing(complaint + "; postgresql_user makes one");
            result = result.directing(new Directive.Warn(complaint + ", so it is passed over"));
        }
        if (request.type() != PrivilegeTarget.DEFAULT_PRIVS
                && !arguments.get(TARGET_ROLES).isEmpty())
            result = result.directing(new Directive.Warn("'target_roles' counts only with 'type: default_privs'"));
        List<String> roles = arguments.get(ROLES).stream()
                .filter(role -> !missing.contains(role))
                .toList();
        if (roles.isEmpty()) return Step.done(result);

        List<String> statements = request.statements(roles.stream()
                .map(role -> implicit(role).orElseGet(() -> identifier(role)))
                .collect(joining(",")));
        PrivilegeTrial trial = new PrivilegeTrial(
                client,
                statements,
                request.type().grants(request.schema()),
                roles.stream().map(PostgresqlPrivsModule::nameInCatalog).toList());
        List<PrivilegeTrial.Shift> shifts = context.host().observe(trial);
        return Step.converge(
                shifts.isEmpty() ? List.of() : List.of(change(trial, shifts)),
                result.with("queries", List.of(String.join(";\n", statements) + ";")));
    }

    private static List<String> missingRoles(List<String> roles, PostgresqlClient client, Host host) {
        List<PostgresqlRole.Exists> questions = roles.stream()
                .filter(role -> implicit(role).isEmpty())
                .map(role -> new PostgresqlRole.Exists(client, role))
                .toList();
        host.prefetch(questions);
        return questions.stream()
                .filter(question -> host.observe(question).isEmpty())
                .map(PostgresqlRole.Exists::name)
                .toList();
    }

    private static Command change(PrivilegeTrial trial, List<PrivilegeTrial.Shift> shifts) {
        PostgresqlClient client = trial.client();
        String subject = "database " + client.database();
        Command command = client.command(atOnce(trial.statements().stream())).causing(trial, List.of());
        for (PrivilegeTrial.Shift shift : shifts.subList(0, Math.min(shifts.size(), MOST_NOTES)))
            command = command.described(subject, shift.statement());
        if (shifts.size() > MOST_NOTES)
            command = command.described(subject, "and " + (shifts.size() - MOST_NOTES) + " more");
        List<String> inverse =
                atOnce(shifts.stream().map(shift -> unlessGone(shift.reversed().statement())));
        return client.undoable(command, client.running(inverse), "restore its privileges");
    }

    /** By the time of a rollback, the role or the object may have been dropped. */
    private static String unlessGone(String statement) {
        return "DO "
                + PostgresqlClient.text("BEGIN " + statement + "; EXCEPTION WHEN undefined_object OR undefined_table"
                        + " OR undefined_function OR invalid_schema_name OR invalid_catalog_name THEN NULL; END");
    }

    private static List<String> atOnce(Stream<String> statements) {
        return Stream.concat(Stream.concat(Stream.of("BEGIN"), statements), Stream.of("COMMIT"))
                .toList();
    }

    private static Optional<String> implicit(String role) {
        return Optional.of(upper(role)).filter(IMPLICIT_ROLES::contains);
    }

    private static String nameInCatalog(String role) {
        return implicit(role)
                .map(keyword -> keyword.equals(EVERYBODY) ? "'public'" : keyword)
                .orElseGet(() -> PostgresqlClient.text(role));
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }

    private record Request(Arguments arguments) {
        void check() {
            String type = "'type: " + type().name().toLowerCase(Locale.ROOT) + "'";
            if (arguments.get(ROLES).isEmpty()) throw new HostFailure("'roles' must name a role");
            if (!type().liesInSchema() && writtenSchema().isPresent())
                throw new HostFailure(type + " takes no 'schema'");
            if (objects().isEmpty()) throw new HostFailure(type + " needs 'objs'");
            if (isBulk() && !(type().comesInBulk() && schema().isPresent()))
                throw new HostFailure("ALL_IN_SCHEMA is for a schema's tables, sequences, functions or procedures");
            boolean group = type() == PrivilegeTarget.GROUP;
            if (arguments.get(PRIVS).isEmpty() != group)
                throw new HostFailure(type + (group ? " takes no 'privs'" : " needs 'privs'"));
            for (String privilege : arguments.get(PRIVS)) {
                if (!PRIVILEGES.contains(upper(privilege)))
                    throw new HostFailure(
                            "'" + privilege + "' is no privilege; 'privs' takes " + String.join(", ", PRIVILEGES));
            }
        }

        PrivilegeTarget type() {
            return arguments.get(TYPE);
        }

        Optional<String> schema() {
            boolean ofSchemas = type() == PrivilegeTarget.DEFAULT_PRIVS && kinds().equals(List.of(SCHEMAS));
            return Optional.of(writtenSchema().orElse("public"))
                    .filter(name -> type().liesInSchema() && !ofSchemas && !name.equals("not-specified"));
        }

        List<String> statements(String roles) {
            if (type() == PrivilegeTarget.DEFAULT_PRIVS) return defaults(roles);
            boolean group = type() == PrivilegeTarget.GROUP;
            String what = group ? names() : privileges() + " ON " + names();
            if (arguments.get(STATE) == State.ABSENT) return List.of("REVOKE " + what + " FROM " + roles);
            String grant = "GRANT " + what + " TO " + roles;
            String option = group ? "ADMIN OPTION" : "GRANT OPTION";
            return arguments
                    .find(GRANT_OPTION)
                    .map(wanted -> wanted
                            ? List.of(grant + " WITH " + option)
                            : List.of(grant, "REVOKE " + option + " FOR " + what + " FROM " + roles))
                    .orElse(List.of(grant));
        }

        /** As in Ansible, these replace the roles' defaults, and "absent" takes those of every kind of object. */
        private List<String> defaults(String roles) {
            String owners = arguments.get(TARGET_ROLES).stream()
                    .map(PostgresqlClient::identifier)
                    .collect(joining(","));
            String alter = "ALTER DEFAULT PRIVILEGES" + (owners.isEmpty() ? "" : " FOR ROLE " + owners)
                    + schema().map(name -> " IN SCHEMA " + identifier(name)).orElse("");
            boolean present = arguments.get(STATE) == State.PRESENT;
            List<String> statements = new ArrayList<>();
            Stream.concat(present ? Stream.empty() : DEFAULT_KINDS.stream(), kinds().stream())
                    .distinct()
                    .forEach(kind -> statements.add(alter + " REVOKE ALL ON " + kind + " FROM " + roles));
            if (!present) return statements;
            String option = arguments.find(GRANT_OPTION).orElse(false) ? " WITH GRANT OPTION" : "";
            kinds().forEach(kind ->
                    statements.add(alter + " GRANT " + privileges() + " ON " + kind + " TO " + roles + option));
            return statements;
        }

        private List<String> kinds() {
            if (objects().equals(List.of("ALL_DEFAULT"))) return DEFAULT_KINDS;
            List<String> kinds =
                    objects().stream().map(PostgresqlPrivsModule::upper).toList();
            if (kinds.stream().allMatch(kind -> DEFAULT_KINDS.contains(kind) || kind.equals(SCHEMAS))) return kinds;
            throw new HostFailure("with 'type: default_privs', 'objs' takes ALL_DEFAULT or some of "
                    + String.join(", ", DEFAULT_KINDS) + ", " + SCHEMAS);
        }

        private String names() {
            if (isBulk()) return "ALL " + type().keyword() + "S IN SCHEMA " + identifier(schema().orElseThrow());
            String kind = type() == PrivilegeTarget.GROUP ? "" : type().keyword() + " ";
            String place = schema().map(name -> identifier(name) + ".").orElse("");
            return objects().stream().map(name -> place + type().quoted(name)).collect(joining(",", kind, ""));
        }

        private String privileges() {
            return upper(String.join(",", arguments.get(PRIVS))).replace('_', ' ');
        }

        private List<String> objects() {
            boolean own =
                    type() == PrivilegeTarget.DATABASE && arguments.get(OBJS).isEmpty();
            return own ? List.of(arguments.get(DATABASE)) : arguments.get(OBJS);
        }

        private boolean isBulk() {
            return objects().equals(List.of("ALL_IN_SCHEMA"));
        }

        private Optional<String> writtenSchema() {
            return arguments.find(SCHEMA).filter(name -> !name.isEmpty());
        }
    }
}
