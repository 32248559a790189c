package hpcplay.module.command;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that run commands. */
public final class CommandModules {
    private CommandModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AsyncStatusModule(), new CommandModule(), new RawModule(), new ScriptModule(), new ShellModule());
    }
}
