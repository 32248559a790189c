package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.system.UnitScope;
import hpcplay.transport.Shell;

/** The systemctl commands for one unit, each with its test and its inverse. */
record UnitCommands(String unit, UnitScope scope, boolean noBlock, boolean force) {
    private static final String CONTROL = """
            # control_unit UNIT SYSTEMCTL_ARGUMENTS...: shows the end of the unit's journal if that fails.
            control_unit() {
              unit=$1
              shift
              systemctl "$@" -- "$unit" && return
              printf '\\nThe end of the journal of %s:\\n' "$unit" >&2
              journalctl --no-pager --quiet --lines 20 --unit "$unit" >&2
              return 1
            }""";

    /** Start, stop, restart or reload. */
    Command control(String verb) {
        Shell active = scope.systemctl("is-active", "--quiet").operands(unit);
        return switch (verb) {
            // A daemon that starts may make files and accounts.
            case "start" ->
                tested(Command.of(Command.Kind.OPEN_ENDED, script(verb)), active)
                        .undoneBy(script("stop"), "stop");
            case "stop" ->
                tested(Command.of(Command.Kind.BOUNDED, script(verb)), Shell.script("! {}", active))
                        .undoneBy(script("start"), "start");
            default -> Command.of(Command.Kind.BOUNDED, script(verb)).refreshing();
        };
    }

    /** Enable, disable, mask or unmask. */
    Command setting(String verb) {
        return switch (verb) {
            case "enable" -> setting(verb, "=", "enabled", "disable");
            case "disable" -> setting(verb, "!=", "enabled", "enable");
            case "mask" -> setting(verb, "=", "masked", "unmask");
            default -> setting(verb, "!=", "masked", "mask");
        };
    }

    private Command setting(String verb, String comparison, String state, String inverse) {
        return tested(
                        Command.of(
                                Command.Kind.BOUNDED,
                                scope.systemctl(verb).flag("--force", force).operands(unit)),
                        Shell.script(
                                "[ \"$({} 2>/dev/null)\" {} {} ]",
                                scope.systemctl("is-enabled").operands(unit),
                                Shell.script(comparison),
                                state))
                .undoneBy(scope.systemctl(inverse).operands(unit), inverse);
    }

    /** A stored script runs its tests as root, who would be asking its own manager about a user's unit. */
    private Command tested(Command command, Shell done) {
        return scope == UnitScope.USER ? command : command.doneIf(done);
    }

    private Shell script(String verb) {
        if (scope != UnitScope.SYSTEM)
            return scope.systemctl(verb).flag("--no-block", noBlock).operands(unit);
        return Shell.of("control_unit", unit, verb).flag("--no-block", noBlock).using(CONTROL);
    }
}
