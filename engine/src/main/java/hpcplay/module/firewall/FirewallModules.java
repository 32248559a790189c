package hpcplay.module.firewall;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage firewalls. */
public final class FirewallModules {
    private FirewallModules() {}

    public static List<TaskModule> all() {
        return List.of(new FirewalldModule(), new UfwModule());
    }
}
