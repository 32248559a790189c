package hpcplay.module.database;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage databases. */
public final class DatabaseModules {
    private DatabaseModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new MysqlDbModule(),
                new MysqlReplicationModule(),
                new MysqlUserModule(),
                new PostgresqlDbModule(),
                new PostgresqlPrivsModule(),
                new PostgresqlUserModule());
    }
}
