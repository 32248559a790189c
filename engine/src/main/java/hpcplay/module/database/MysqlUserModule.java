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
import java.util.Locale;
import java.util.Optional;

/** Keeps a database account present, with its password and privileges, or absent. */
public final class MysqlUserModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT
    }

    private enum Update {
        ALWAYS,
        ON_CREATE
    }

    private static final Parameter<String> NAME = Parameter.text("name", "The user; empty for the anonymous one.")
            .aliases("user")
            .required();
    private static final Parameter<String> HOST =
            Parameter.text("host", "Where the user logs in from.").orElse("localhost");
    private static final Parameter<Boolean> HOST_ALL = flag("host_all", "Mean all accounts that the user has.");
    private static final Parameter<State> STATE = Parameter.choice("state", State.class, "Whether it should be there.")
            .orElse(State.PRESENT);
    private static final Parameter<String> PASSWORD = Passwords.parameter("password", "The password.");
    private static final Parameter<Boolean> ENCRYPTED = flag("encrypted", "The password is a hash already.");
    private static final Parameter<Update> UPDATE = Parameter.choice(
                    "update_password", Update.class, "Whether an account that exists gets the password or plugin too.")
            .orElse(Update.ALWAYS);
    private static final Parameter<Grants> PRIV = Parameter.of(
            "priv", "The privileges.", "like 'db.*:ALL/other.table:SELECT,UPDATE(column)'", Grants::written);
    private static final Parameter<Boolean> APPEND = flag("append_privs", "Keep the privileges that are not named.");
    private static final Parameter<Boolean> SUBTRACT = flag("subtract_privs", "Take the named privileges away.");
    private static final Parameter<TlsRequirement> TLS = Parameter.of(
            "tls_requires",
            "What its connections must have.",
            "a mapping with the keys SSL, X509, CIPHER, ISSUER or SUBJECT",
            TlsRequirement::written);
    private static final Parameter<String> PLUGIN =
            Parameter.text("plugin", "How it logs in if it has no password, such as unix_socket.");
    private static final Parameter<ResourceLimits> LIMITS = Parameter.of(
            "resource_limits",
            "How much it may use the server; 0 for no limit.",
            "a mapping to numbers from some of " + String.join(", ", ResourceLimits.NAMES),
            ResourceLimits::written);
    private static final Parameter<Boolean> COLUMN_CASE =
            flag("column_case_sensitive", "Of no effect, as the server ignores the case of a column's name.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "mysql_user",
                    "Keeps a MariaDB account present or absent.",
                    NAME,
                    HOST,
                    HOST_ALL,
                    STATE,
                    PASSWORD,
                    ENCRYPTED,
                    PLUGIN,
                    UPDATE,
                    LIMITS,
                    PRIV,
                    APPEND,
                    SUBTRACT,
                    TLS,
                    COLUMN_CASE)
            .plus(MysqlClient.PARAMETERS)
            .plus(MysqlClient.WRITING);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        if (arguments.get(APPEND) && arguments.get(SUBTRACT))
            throw new HostFailure("mysql_user takes only one of 'append_privs', 'subtract_privs'");
        Host host = context.host();
        List<MysqlAccount> accounts = accounts(arguments, host);
        host.prefetch(accounts);
        boolean exists =
                accounts.stream().anyMatch(account -> host.observe(account).isPresent());
        Result result = Result.ok().with("user", arguments.get(NAME)).with("password_changed", false);
        if (arguments.get(STATE) == State.ABSENT) {
            return Step.converge(
                    accounts.stream()
                            .filter(account -> host.observe(account).isPresent())
                            .map(MysqlUserModule::drop)
                            .toList(),
                    result.with("msg", exists ? "User deleted" : "User doesn't exist"));
        }
        List<AccountChange> changes = accounts.stream()
                .map(account -> converge(account, host.observe(account), arguments))
                .toList();
        List<Command> commands =
                changes.stream().flatMap(change -> change.command().stream()).toList();
        return Step.converge(
                commands,
                result.with("password_changed", changes.stream().anyMatch(AccountChange::changesLogin))
                        .with("msg", commands.isEmpty() ? "User unchanged" : exists ? "User updated" : "User added"));
    }

    private static List<MysqlAccount> accounts(Arguments arguments, Host host) {
        MysqlClient client = MysqlClient.of(arguments, host);
        String user = arguments.get(NAME);
        List<String> hosts = arguments.get(HOST_ALL)
                ? host.observe(new MysqlAccount.Hosts(client, user))
                : List.of(
                        arguments.get(HOST).isEmpty()
                                ? "%"
                                : arguments.get(HOST).toLowerCase(Locale.ROOT));
        if (hosts.isEmpty() && arguments.get(STATE) == State.PRESENT)
            throw HostFailure.missing("'host_all' cannot create the user " + user + "; name a 'host' instead");
        return hosts.stream().map(from -> new MysqlAccount(client, user, from)).toList();
    }

    private static AccountChange converge(
            MysqlAccount account, Optional<MysqlAccount.Found> found, Arguments arguments) {
        Optional<String> password = arguments.find(PASSWORD).filter(text -> !text.isEmpty());
        Optional<String> plugin = arguments.find(PLUGIN).filter(name -> !name.isEmpty());
        if (password.isPresent() && !plugin.orElse(MysqlAccount.NATIVE_PLUGIN).equals(MysqlAccount.NATIVE_PLUGIN))
            throw new HostFailure("a 'password' is for " + MysqlAccount.NATIVE_PLUGIN + "; leave out it or 'plugin'");
        AccountChange change = new AccountChange(account, found);
        if (found.isEmpty() || arguments.get(UPDATE) == Update.ALWAYS)
            change.identify(password.map(given -> new MysqlPassword(given, arguments.get(ENCRYPTED))), plugin);
        arguments.find(LIMITS).ifPresent(change::limit);
        arguments.find(TLS).ifPresent(change::require);
        arguments.find(PRIV).ifPresent(named -> {
            if (arguments.get(SUBTRACT)) {
                change.revoke(change.grants().where(named::covers).plus(named));
                return;
            }
            if (!arguments.get(APPEND)) change.revoke(surplus(change.grants(), named, account));
            change.grant(named);
        });
        return change;
    }

    /** Root keeps what it has on objects that the task does not name, or it could undo nothing afterwards. */
    private static Grants surplus(Grants held, Grants named, MysqlAccount account) {
        List<String> objects = named.all().stream().map(Grants.Grant::object).toList();
        return held.where(grant -> !named.covers(grant)
                && (objects.contains(grant.object()) || !account.user().equals("root")));
    }

    private static Command drop(MysqlAccount account) {
        return account.client()
                .command(List.of("DROP USER IF EXISTS " + account.sql()))
                .causing(account, Optional.empty())
                .described(account.subject(), "remove");
    }

    private static Parameter<Boolean> flag(String name, String help) {
        return Parameter.bool(name, help).orElse(false);
    }
}
