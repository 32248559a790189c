package hpcplay.module.control;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that act on the run. */
public final class ControlModules {
    private ControlModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AddHostModule(),
                new AssertModule(),
                new BarrierModule(),
                new DebugModule(),
                new FailModule(),
                new GroupByModule(),
                new IncludeVarsModule(),
                new LockModule(),
                new MetaModule(),
                new RoleModule("import_role"),
                new RoleModule("include_role"),
                new SetFactModule(),
                new TasksModule("import_tasks"),
                new TasksModule("include_tasks"),
                new ValidateModule(),
                new WarnModule());
    }
}
