package hpcplay.module.system;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage accounts, services and booting. */
public final class SystemModules {
    private SystemModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AuthorizedKeyModule(),
                new GetentModule(),
                new GroupModule(),
                new GrubModule(),
                new PauseModule(),
                new PingModule(),
                new RebootModule(),
                new SebooleanModule(),
                new SefcontextModule(),
                new ServiceFactsModule(),
                new ServiceModule(),
                new SetupModule(),
                new SysctlModule(),
                new SystemdModule("systemd"),
                new SystemdModule("systemd_service"),
                new UserModule(),
                new WaitForConnectionModule(),
                new WaitForModule());
    }
}
