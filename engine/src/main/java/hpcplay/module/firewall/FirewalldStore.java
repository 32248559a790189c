package hpcplay.module.firewall;

import hpcplay.transport.Shell;
import java.util.Optional;

/** Where firewalld keeps a setting, with the command that reaches it. */
enum FirewalldStore {
    RUNNING("firewall-cmd"),
    PERMANENT("firewall-cmd --permanent"),
    /** The permanent settings while the daemon is stopped. */
    OFFLINE("firewall-offline-cmd");

    private final String program;

    FirewalldStore(String program) {
        this.program = program;
    }

    Shell command(Optional<String> zone, String option) {
        return Shell.script(program)
                .args(zone.map(name -> "--zone=" + name).stream().toList())
                .arg(option);
    }

    String label() {
        return this == RUNNING ? "running" : "permanent";
    }
}
