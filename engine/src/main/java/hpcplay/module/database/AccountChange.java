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
    private boolean exists;
    private boolean undoable;
    private MysqlAccount.Found state;
    private Optional<MysqlPassword> password = Optional.empty();

    AccountChange(MysqlAccount account, Optional<MysqlAccount.Found> found) {
        this.account = account;
        this.exists = found.isPresent();
        this.undoable = exists;
        this.state = found.orElse(new MysqlAccount.Found(Value.of(""), TlsRequirement.NONE, Grants.NONE));
    }

    Grants grants() {
        return state.grants();
    }

    /** Creates the account if it is missing, in one statement with its password, so that it is never open to all. */
    void identify(Optional<MysqlPassword> wanted) {
        password = wanted.filter(given -> !given.hash().equals(state.hash()));
        if (exists && password.isEmpty()) return;
        String statement = (exists ? "ALTER USER " : "CREATE USER IF NOT EXISTS ") + account.sql();
        statements.addAll(password.map(given -> given.identifying(statement)).orElse(List.of(statement)));
        phrases.add(exists ? "set the password" : "create");
        state = new MysqlAccount.Found(password.map(MysqlPassword::hash).orElse(state.hash()), state.tls(), grants());
        exists = true;
        undoable = false;
    }

    void require(TlsRequirement wanted) {
        if (wanted.equals(state.tls())) return;
        String alter = "ALTER USER " + account.sql() + " REQUIRE ";
        add(alter + wanted.clause(), alter + state.tls().clause(), "require " + wanted.clause());
        state = new MysqlAccount.Found(state.hash(), wanted, grants());
    }

    void revoke(Grants unwanted) {
        Grants held = unwanted.where(grants()::covers);
        held.clauses().forEach(clause -> add(revoking(clause), granting(clause), "revoke " + clause));
        state = new MysqlAccount.Found(state.hash(), state.tls(), grants().where(grant -> !held.covers(grant)));
    }

    void grant(Grants wanted) {
        Grants lacking = wanted.where(grant -> !grants().covers(grant));
        // Taking back an ALL also takes what the account had on that object before.
        Grants absorbed = grants().where(lacking::covers);
        absorbed.clauses().forEach(clause -> inverse.add(0, granting(clause)));
        lacking.clauses().forEach(clause -> add(granting(clause), revoking(clause), "grant " + clause));
        state = new MysqlAccount.Found(state.hash(), state.tls(), grants().plus(lacking));
    }

    Optional<Command> command() {
        if (statements.isEmpty()) return Optional.empty();
        MysqlClient client = account.client();
        Command command = password.map(given -> given.running(client, statements))
                .orElseGet(() -> client.command(statements))
                .causing(account, Optional.of(state));
        for (String phrase : phrases) command = command.described(account.subject(), phrase);
        return Optional.of(undoable ? client.undoable(command, inverse, "restore its privileges") : command);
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
