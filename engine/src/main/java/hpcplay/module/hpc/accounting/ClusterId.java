package hpcplay.module.hpc.accounting;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/**
 * From Slurm 24.11, a controller and the database each invent an id for a cluster that has none, and the controller
 * dies if the two differ. The database is the one to give way: the controllers' state and their check stay as they are.
 * sacctmgr neither shows nor sets the id, so this goes to the table.
 */
record ClusterId(String database, String cluster) implements Observation<Optional<ClusterId.Stored>> {
    /** The controller is the address that the cluster is registered from; it is empty while none is. */
    record Stored(long id, String controller) {}

    static final Parameter<String> DATABASE =
            Parameter.text("database", "slurmdbd's database.").required();

    /** The change that gives the database the controller's id, to follow the one that adds the cluster. */
    Optional<Command> adopting(long id, Host host) {
        if (host.observe(this).filter(stored -> stored.id() == id).isPresent()) return Optional.empty();
        return Optional.of(Command.of(Command.Kind.BOUNDED, sql("UPDATE cluster_table SET id = " + id))
                .causing(this, Optional.of(new Stored(id, "")))
                .described("cluster " + cluster, "take the controller's cluster id " + id));
    }

    @Override
    public Shell script() {
        return sql("SELECT id, control_host FROM cluster_table");
    }

    @Override
    public Optional<Stored> parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot read the cluster's id: " + reply.complaint());
        return reply.stdout()
                .lines()
                .findFirst()
                .map(row -> row.split("\t", -1))
                .map(columns -> new Stored(Long.parseLong(columns[0]), columns[1]));
    }

    /** The plan has checked that the cluster's name is a plain word. */
    private Shell sql(String statement) {
        return Shell.script(
                "\"$(command -v mariadb || echo mysql)\" --batch --skip-column-names --execute={} {}",
                statement + " WHERE name = '" + cluster + "'",
                database);
    }
}
