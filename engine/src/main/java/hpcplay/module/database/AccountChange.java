package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Collects what one account needs into one command. */
final class AccountChange {
    private final MysqlAccount account;
    private final List<String> statements = new ArrayList<>();
    private final List<String> phrases = new ArrayList<>();
    private final List<String> inverse = new ArrayList<>();
    private final boolean exists;
    private Value hash;
    private String plugin;
    private TlsRequirement tls;
    private ResourceLimits limits;
    private Grants grants;
    private boolean newLogin;
    private Optional<MysqlPassword> password = Optional.empty();

    AccountChange(MysqlAccount account, Optional<MysqlAccount.Found> found) {
        MysqlAccount.Found start = found.orElse(MysqlAccount.Found.FRESH);
        this.account = account;
        this.exists = found.isPresent();
        this.hash = start.hash();
        this.plugin = start.plugin();
        this.tls = start.tls();
        this.limits = start.limits();
        this.grants = start.grants();
    }

    Grants grants() {
        return grants;
    }

    /** Whether the account is new, or gets another password or plugin. */
    boolean changesLogin() {
        return newLogin;
    }

    /** Creates the account if it is missing, in one statement with its login, so that it is never open to all. */
    void identify(Optional<MysqlPassword> wanted, Optional<String> wantedPlugin) {
        password = wanted.filter(given -> !given.hash().equals(hash));
        Optional<String> other = wantedPlugin.filter(name -> wanted.isEmpty() && !name.equals(plugin));
        if (exists && password.isEmpty() && other.isEmpty()) return;
        String statement = (exists ? "ALTER USER " : "CREATE USER IF NOT EXISTS ")
                + account.sql()
                + other.map(name -> " IDENTIFIED WITH " + Sql.text(name)).orElse("");
        statements.addAll(password.map(given -> given.identifying(statement)).orElse(List.of(statement)));
        phrases.add(exists ? other.map("log in by "::concat).orElse("set the password") : "create");
        hash = password.map(MysqlPassword::hash).orElse(Value.of(""));
        plugin = other.orElse(MysqlAccount.NATIVE_PLUGIN);
        newLogin = true;
    }

    void require(TlsRequirement wanted) {
        if (wanted.equals(tls)) return;
        String alter = "ALTER USER " + account.sql() + " REQUIRE ";
        add(alter + wanted.clause(), alter + tls.clause(), "require " + wanted.clause());
        tls = wanted;
    }

    void limit(ResourceLimits wanted) {
        if (limits.overlaid(wanted).equals(limits)) return;
        String alter = "ALTER USER " + account.sql() + " WITH ";
        add(alter + wanted.clause(), alter + limits.clause(), "limit to " + wanted.clause());
        limits = limits.overlaid(wanted);
    }

    void revoke(Grants unwanted) {
        Grants held = unwanted.where(grants()::covers);
        held.clauses().forEach(clause -> add(revoking(clause), granting(clause), "revoke " + clause));
        grants = grants.where(grant -> !held.covers(grant));
    }

    void grant(Grants wanted) {
        Grants lacking = wanted.where(grant -> !grants().covers(grant));
        // Taking back an ALL also takes what the account had on that object before.
        Grants absorbed = grants().where(lacking::covers);
        absorbed.clauses().forEach(clause -> inverse.add(0, granting(clause)));
        lacking.clauses().forEach(clause -> add(granting(clause), revoking(clause), "grant " + clause));
        grants = grants.plus(lacking);
    }

    Optional<Command> command() {
        if (statements.isEmpty()) return Optional.empty();
        MysqlClient client = account.client();
        Command command = password.map(given -> given.running(client, statements))
                .orElseGet(() -> client.command(statements))
                .causing(account, Optional.of(new MysqlAccount.Found(hash, plugin, tls, limits, grants)));
        for (String phrase : phrases) command = command.described(account.subject(), phrase);
        return Optional.of(
                newLogin
                        ? command
                        : client.undoable(command, account.ifThere(client.running(inverse)), "restore its privileges"));
    }

    private void add(String statement, String opposite, String phrase) {
        statements.add(statement);
        inverse.add(0, opposite);
        phrases.add(phrase);
    }

    private String granting(String clause) {
        return "GRANT " + clause + " TO " + account.sql();
    }

    private String revoking(String clause) {
        return "REVOKE " + clause + " FROM " + account.sql();
    }
}
