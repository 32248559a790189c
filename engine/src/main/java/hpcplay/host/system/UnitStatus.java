package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What systemd knows of a unit, whose name has its suffix. */
public record UnitStatus(String name, UnitScope scope) implements Observation<Unit> {
    private static final String ON_DISK = "hpcplay-is-enabled";

    public UnitStatus(String name) {
        this(name, UnitScope.SYSTEM);
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        Shell show = scope == UnitScope.GLOBAL
                ? Shell.of(":")
                : scope.systemctl("show").operands(name);
        // The manager's UnitFileState can be stale, and says only "generated" of a SysV script. is-enabled knows.
        return Shell.script("""
                export LC_ALL=C
                [ -d /run/systemd/system ] || { echo 'systemd is not running on this host' >&2; exit 1; }
                {} || exit
                printf %s= {}
                {} 2>/dev/null
                exit 0""", show, ON_DISK, scope.systemctl("is-enabled").operands(name));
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
        if (scope == UnitScope.GLOBAL)
            properties.put(Unit.LOAD_STATE, properties.containsKey(Unit.FILE_STATE) ? "loaded" : "not-found");
        return new Unit(properties);
    }
}
