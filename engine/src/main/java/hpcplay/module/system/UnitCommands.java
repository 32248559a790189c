package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.transport.Shell;

/** The systemctl commands for one unit, each with its test and its inverse. */
record UnitCommands(String unit, boolean noBlock) {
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
        Shell active = Shell.of("systemctl", "is-active", "--quiet").operands(unit);
        return switch (verb) {
            // A daemon that starts may make files and accounts.
            case "start" ->
                Command.of(Command.Kind.OPEN_ENDED, script(verb)).doneIf(active).undoneBy(script("stop"), "stop");
            case "stop" ->
                Command.of(Command.Kind.BOUNDED, script(verb))
                        .doneIf(Shell.script("! {}", active))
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
        return Command.of(Command.Kind.BOUNDED, Shell.of("systemctl", verb).operands(unit))
                .doneIf(Shell.script(
                        "[ \"$(systemctl is-enabled -- {} 2>/dev/null)\" {} {} ]",
                        unit,
                        Shell.script(comparison),
                        state))
                .undoneBy(Shell.of("systemctl", inverse).operands(unit), inverse);
    }

    private Shell script(String verb) {
        return Shell.of("control_unit", unit, verb).flag("--no-block", noBlock).using(CONTROL);
    }
}
