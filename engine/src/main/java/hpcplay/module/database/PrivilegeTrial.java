package hpcplay.module.database;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What statements would do to some roles' privileges. They run in a transaction that is rolled back, so the server
 * itself says what ALL means, and which grants the login may take away.
 *
 * @param grants a query by {@link PrivilegeTarget#grants}
 * @param grantees expressions for the roles' names, where {@code 'public'} is everybody
 */
record PrivilegeTrial(PostgresqlClient client, List<String> statements, String grants, List<String> grantees)
        implements Observation<List<PrivilegeTrial.Shift>> {
    enum Level {
        NONE,
        HELD,
        GRANTABLE
    }

    /** A membership has no privilege, and its object is the group. */
    record Grant(String preamble, String privilege, String object, String grantor, String grantee) {}

    record Shift(Grant grant, Level from, Level to) {
        Shift reversed() {
            return new Shift(grant, to, from);
        }

        String statement() {
            boolean membership = grant.privilege().isEmpty();
            String what = membership ? grant.object() : grant.privilege() + " ON " + grant.object();
            String option = membership ? "ADMIN OPTION" : "GRANT OPTION";
            String give = "GRANT " + what + " TO " + grant.grantee();
            String take = what + " FROM " + grant.grantee();
            return grant.preamble()
                    + switch (to) {
                        case NONE -> "REVOKE " + take;
                        case HELD -> from == Level.NONE ? give : "REVOKE " + option + " FOR " + take;
                        case GRANTABLE -> give + " WITH " + option;
                    };
        }
    }

    private static final String BEFORE = "before";
    private static final String NAME = "CASE grantee WHEN 0 THEN 'public' ELSE pg_get_userbyid(grantee) END";

    @Override
    public Shell script() {
        List<String> all = new ArrayList<>(List.of("BEGIN", snapshot(BEFORE)));
        all.addAll(statements);
        all.addAll(List.of(snapshot("after"), "ROLLBACK"));
        return Passwords.readingLogin(client.loginPassword(), client.running(all));
    }

    @Override
    public Optional<Payload> stdin() {
        return Passwords.input(client.loginPassword(), List.of());
    }

    @Override
    public List<Shift> parse(Reply reply) {
        if (!reply.succeeded() && reply.stderr().contains("does not exist"))
            throw HostFailure.missing(reply.complaint());
        Map<Grant, Shift> shifts = new LinkedHashMap<>();
        for (List<String> row : PostgresqlClient.rows(reply)) {
            Grant grant = new Grant(row.get(1), row.get(2), row.get(3), row.get(4), row.get(5));
            Level level = row.get(6).equals("true") ? Level.GRANTABLE : Level.HELD;
            Level from = shifts.containsKey(grant) ? shifts.get(grant).from() : Level.NONE;
            shifts.put(
                    grant,
                    row.get(0).equals(BEFORE) ? new Shift(grant, level, Level.NONE) : new Shift(grant, from, level));
        }
        return shifts.values().stream()
                .filter(shift -> shift.from() != shift.to())
                .toList();
    }

    private String snapshot(String moment) {
        List<String> columns = List.of(
                "'" + moment + "'", "preamble", "privilege", "thing", "grantor", "quote_ident(" + NAME + ")", "passes");
        return PostgresqlClient.select(
                columns,
                "(%s) AS grants (preamble, privilege, thing, grantor, grantee, passes) WHERE %s IN (%s)"
                        .formatted(grants, NAME, String.join(", ", grantees)));
    }
}
