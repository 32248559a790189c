package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.FileSystem.GB;
import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;
import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import java.util.List;
import java.util.Optional;

/** PostgreSQL, and Determined's database in it. */
record Database(Cluster cluster) implements Subject {
    private static final Requirement SERVER =
            Programs.requirement(Software.POSTGRESQL).causedBy(CONFIGURATION);
    private static final Requirement CONNECTIONS =
            new Requirement("PostgreSQL connections", "max_connections of 96 or more", CONFIGURATION);
    private static final Requirement RIGHTS =
            new Requirement("PostgreSQL database", "a user with all rights on it and on schema public", SITE);
    private static final int MANY_WORKERS = 15;

    @Override
    public List<Finding> ofAdmin() {
        if (cluster.setup().databaseHost().matches("localhost|127\\..*")) return findings();
        // A database elsewhere is the site's.
        return findings().stream()
                .map(found ->
                        new Finding(found.requirement().causedBy(SITE), found.found(), found.status(), found.fix()))
                .toList();
    }

    private List<Finding> findings() {
        Answer settings = answer("settings");
        Optional<String> version = settings.find("^(\\d[^|\\n]*)\\|\\d+$");
        Optional<String> connections = settings.find("\\|(\\d{1,9})$");
        if (!settings.ok() || version.isEmpty() || connections.isEmpty()) {
            String reason = cluster.admin().isEmpty() ? settings.complaint() : "PostgreSQL could not be asked";
            return List.of(
                    silent(settings),
                    CONNECTIONS.unmeasured(reason),
                    RIGHTS.unmeasured(reason),
                    diskRequirement().unmeasured(reason));
        }
        return List.of(
                Programs.judge(Software.POSTGRESQL, version.get()),
                CONNECTIONS.required(
                        Long.parseLong(connections.get()) >= 96,
                        connections.get(),
                        "Raise max_connections, and restart PostgreSQL."),
                RIGHTS.measuredBy(answer("names"), this::rights),
                disk());
    }

    private Answer answer(String what) {
        return cluster.admin().get("database " + what);
    }

    private Finding silent(Answer settings) {
        Setup setup = cluster.setup();
        if (answer("port").exited(1)) {
            return SERVER.fail(
                    "not running: nothing answers on %s:%s".formatted(setup.databaseHost(), setup.databasePort()),
                    "Install and start PostgreSQL.");
        }
        return SERVER.unmeasured(settings);
    }

    private Finding rights(Answer names) {
        String database = cluster.setup().databaseName();
        String user = cluster.setup().databaseUser();
        if (names.find("^(f)\\|[tf]$").isPresent()) {
            return RIGHTS.fail("no database " + database, "CREATE DATABASE %s OWNER %s".formatted(database, user));
        }
        if (names.find("^t\\|(f)$").isPresent()) {
            return RIGHTS.fail("no user " + user + " that may log in", "CREATE USER " + user + ", with a password.");
        }
        Answer rights = answer("rights");
        if (rights.find("^([tf](\\|[tf]){4})$").isEmpty()) return RIGHTS.unmeasured(rights);
        boolean all = rights.lines().contains("t|t|t|t|t");
        return RIGHTS.required(
                all,
                "%s %s on %s".formatted(user, all ? "has all rights" : "lacks rights", database),
                "GRANT ALL ON DATABASE %s TO %s; and in it, GRANT ALL ON SCHEMA public TO %s"
                        .formatted(database, user, user));
    }

    private boolean holdsManyLogs() {
        return cluster.workers().size() >= MANY_WORKERS && !cluster.setup().logsGoToElasticsearch();
    }

    private int gigabytes() {
        return holdsManyLogs() ? 16 * cluster.workers().size() : 200;
    }

    private Requirement diskRequirement() {
        return new Requirement(
                "Database disk", gigabytes() + " GB" + (holdsManyLogs() ? ": 16 GB per worker" : ""), SITE);
    }

    private Finding disk() {
        Answer df = answer("disk");
        return FileSystem.first(df)
                .map(disk -> diskRequirement()
                        .required(
                                FileSystem.nominal(disk.bytes()) >= gigabytes() * GB,
                                FileSystem.size(disk.bytes()) + " on " + disk.mountPoint(),
                                "Put PostgreSQL's data on a larger disk"
                                        + (holdsManyLogs() ? ", or send the logs to Elasticsearch." : ".")))
                .orElseGet(() -> diskRequirement().unmeasured(df));
    }
}
