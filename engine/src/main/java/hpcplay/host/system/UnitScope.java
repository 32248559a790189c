package hpcplay.host.system;

import hpcplay.transport.Shell;
import java.util.List;

/** Whose units are meant. */
public enum UnitScope {
    SYSTEM("systemctl"),
    /** Those of the account that the task runs as. After sudo, the environment does not lead to its manager. */
    USER("XDG_RUNTIME_DIR=\"/run/user/$(id -u)\" systemctl --user"),
    /** The settings for all users, which have no manager. */
    GLOBAL("systemctl --global");

    private final String command;

    UnitScope(String command) {
        this.command = command;
    }

    public Shell systemctl(String... arguments) {
        return Shell.script(command).args(List.of(arguments));
    }
}
