package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What systemd knows of a unit, whose name has its suffix. */
public record UnitStatus(String name) implements Observation<Unit> {
    private static final String ON_DISK = "hpcplay-is-enabled";

    @Override
    public Shell script() {
        // The manager's UnitFileState can be stale, and says only "generated" of a SysV script. is-enabled knows.
        return Shell.script("""
                export LC_ALL=C
                [ -d /run/systemd/system ] || { echo 'systemd is not running on this host' >&2; exit 1; }
                systemctl show -- {} || exit
                printf %s= {}
                systemctl is-enabled -- {} 2>/dev/null
                exit 0""", name, ON_DISK, name);
    }

    @Override
    public Unit parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot look at " + name + ": " + reply.complaint());
        Map<String, String> properties = new TreeMap<>();
        reply.stdout()
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> properties.put(pair[0], pair[1]));
        Optional.ofNullable(properties.remove(ON_DISK))
                .filter(state -> !state.matches("|alias|not-found"))
                .ifPresent(state -> properties.put(Unit.FILE_STATE, state));
        return new Unit(properties);
    }
}
