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
import hpcplay.module.database.ReplicationStatus.Found;
import hpcplay.module.database.ReplicationStatus.Threads;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reports, points, starts, stops and resets a server's replication. Nothing here has an inverse: to start a replica
 * again after a reset, which cannot be undone, would apply the primary's log a second time.
 */
public final class MysqlReplicationModule implements TaskModule {
    private enum Mode {
        GETPRIMARY,
        GETREPLICA,
        CHANGEPRIMARY,
        CHANGEREPLICATION,
        STARTREPLICA,
        STOPREPLICA,
        RESETPRIMARY,
        RESETREPLICA,
        RESETREPLICAALL
    }

    private static final Parameter<Mode> MODE =
            Parameter.choice("mode", Mode.class, "What to do.").orElse(Mode.GETREPLICA);
    private static final Parameter<String> CONNECTION =
            Parameter.text("connection_name", "Which of several primaries is meant, on MariaDB.");
    private static final Parameter<String> CHANNEL =
            Parameter.text("channel", "Which of several primaries is meant, on MySQL.");
    private static final Parameter<Boolean> FAIL_ON_ERROR = Parameter.bool(
                    "fail_on_error", "Fail if the server's state rules out the start or reset.")
            .orElse(false);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "mysql_replication",
                    "Reports and controls MariaDB's replication.",
                    MODE,
                    CONNECTION,
                    CHANNEL,
                    FAIL_ON_ERROR)
            .plus(PrimarySettings.PARAMETERS)
            .plus(MysqlClient.PARAMETERS)
            .atMostOneOf(CONNECTION, CHANNEL);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        MysqlClient client = MysqlClient.of(arguments, host);
        Server server = new Server(arguments, host, client, host.observe(new ReplicationDialect.Question(client)));
        return switch (arguments.get(MODE)) {
            case GETPRIMARY -> report(host.observe(server.primary()), "Is_Primary", "primary: it has no binary log");
            case GETREPLICA -> report(host.observe(server.replica()), "Is_Replica", "replica");
            case CHANGEPRIMARY, CHANGEREPLICATION -> server.point();
            case STARTREPLICA -> server.start();
            case STOPREPLICA -> server.stop();
            case RESETPRIMARY -> server.resetPrimary();
            case RESETREPLICA -> server.resetReplica(false);
            case RESETREPLICAALL -> server.resetReplica(true);
        };
    }

    private static Step report(Found found, String flag, String role) {
        if (found.columns().isEmpty()) return Step.done(Result.unknown("the state of replication"));
        Map<String, Value> columns = found.columns().get();
        Result result = Result.ok().with("queries", List.of()).with(flag, !columns.isEmpty());
        for (Map.Entry<String, Value> column : columns.entrySet())
            result = result.with(column.getKey(), column.getValue());
        return Step.done(columns.isEmpty() ? result.with("msg", "Server is not configured as mysql " + role) : result);
    }

    private record Server(Arguments arguments, Host host, MysqlClient client, ReplicationDialect dialect) {
        ReplicationStatus primary() {
            return new ReplicationStatus(client, dialect.showPrimary());
        }

        ReplicationStatus replica() {
            return new ReplicationStatus(client, statement("SHOW", " STATUS"));
        }

        Step point() {
            PrimarySettings settings = new PrimarySettings(arguments, dialect);
            String shown = settings.shown(connection(), channel());
            Command command = settings.command(client, connection(), channel())
                    .causing(replica(), Found.predicted(Threads.STOPPED))
                    .described(subject(), shown);
            return Step.converge(List.of(command), Result.ok().with("queries", List.of(shown)));
        }

        Step start() {
            if (threads() == Threads.UNCONFIGURED) return ruledOut("it has no primary; use 'mode: changeprimary'");
            if (threads() == Threads.RUNNING) return unchanged("Replica already started");
            String start = statement("START", "");
            return changed(command(start, Threads.RUNNING, "start the replica"), start, "Replica started ");
        }

        Step stop() {
            if (!isRunning()) return unchanged("Replica already stopped");
            String stop = statement("STOP", "");
            return changed(command(stop, Threads.STOPPED, "stop the replica"), stop, "Replica stopped");
        }

        Step resetReplica(boolean all) {
            if (isRunning()) return ruledOut("the replica is running; use 'mode: stopreplica' first");
            if (threads() == Threads.UNCONFIGURED) return unchanged("Replica already reset");
            String reset = statement("RESET", all ? " ALL" : "");
            Command command = client.command(List.of(reset))
                    .causing(replica(), all ? Found.NOTHING : Found.predicted(Threads.STOPPED))
                    .described(subject(), all ? "forget the primary" : "forget the place in the primary's log");
            return changed(command, reset, "Replica reset");
        }

        Step resetPrimary() {
            if (host.observe(primary()).equals(Found.NOTHING)) return ruledOut("it has no binary log; set log_bin");
            Command command = client.command(List.of(dialect.resetPrimary()))
                    .causing(primary(), Found.predicted(Threads.STOPPED))
                    .described(subject(), "delete all binary logs");
            return changed(command, dialect.resetPrimary(), "Primary reset");
        }

        private Command command(String statement, Threads after, String phrase) {
            return client.command(List.of(statement))
                    .causing(replica(), Found.predicted(after))
                    .described(subject(), phrase);
        }

        private Step ruledOut(String reason) {
            String message = "the server cannot do that, as " + reason;
            if (arguments.get(FAIL_ON_ERROR)) throw HostFailure.missing(message);
            return unchanged(message);
        }

        private static Step unchanged(String message) {
            return Step.done(Result.ok().with("queries", List.of()).with("msg", message));
        }

        private static Step changed(Command command, String statement, String message) {
            return Step.converge(
                    List.of(command),
                    Result.ok().with("queries", List.of(statement)).with("msg", message));
        }

        private boolean isRunning() {
            return threads() == Threads.RUNNING || threads() == Threads.SOME_RUNNING;
        }

        private Threads threads() {
            return host.observe(replica()).threads();
        }

        private String statement(String verb, String tail) {
            return verb + " " + dialect.replica() + connection() + tail + channel();
        }

        private String connection() {
            return given(CONNECTION).map(name -> " " + Sql.text(name)).orElse("");
        }

        private String channel() {
            return given(CHANNEL).map(name -> " FOR CHANNEL " + Sql.text(name)).orElse("");
        }

        private String subject() {
            return "database replication"
                    + given(CONNECTION)
                            .or(() -> given(CHANNEL))
                            .map(" "::concat)
                            .orElse("");
        }

        private Optional<String> given(Parameter<String> parameter) {
            return arguments.find(parameter).filter(name -> !name.isEmpty());
        }
    }
}
