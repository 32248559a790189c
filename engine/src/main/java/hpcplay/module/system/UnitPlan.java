package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.system.Unit;
import hpcplay.host.system.UnitScope;
import hpcplay.host.system.UnitStatus;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Brings one systemd unit to the state that a {@code service} or {@code systemd} task asks for. */
final class UnitPlan {
    enum State {
        STARTED,
        STOPPED,
        RESTARTED,
        RELOADED
    }

    static final Parameter<String> NAME = Parameters.matching(
                    "name",
                    "The unit; '.service' may be left out.",
                    "one unit's name, with no wildcard",
                    "[\\w:.@\\\\-]+")
            .aliases("service", "unit");
    static final Parameter<State> STATE = Parameter.choice("state", State.class, "What it should be doing.");
    static final Parameter<Boolean> ENABLED = Parameter.bool("enabled", "Whether it starts at boot.");
    static final Parameter<Boolean> MASKED = Parameter.bool("masked", "Whether it is kept from starting at all.");
    static final Parameter<Boolean> DAEMON_RELOAD = Parameters.flag(
                    "daemon_reload", "First have systemd read its unit files again.")
            .aliases("daemon-reload");
    static final Parameter<Boolean> NO_BLOCK = Parameters.flag("no_block", "Do not wait for it to start or stop.");

    static final Parameter<Boolean> DAEMON_REEXEC = Parameters.flag(
                    "daemon_reexec", "First have systemd start itself anew.")
            .aliases("daemon-reexec");
    static final Parameter<Boolean> FORCE =
            Parameters.flag("force", "Replace links that are in the way of enabling or masking it.");
    static final Parameter<UnitScope> SCOPE = Parameter.choice(
                    "scope", UnitScope.class, "The system's units, those of the task's account, or those of all users.")
            .orElse(UnitScope.SYSTEM);
    static final List<Parameter<?>> PARAMETERS =
            List.of(NAME, STATE, ENABLED, MASKED, DAEMON_RELOAD, DAEMON_REEXEC, NO_BLOCK, FORCE, SCOPE);

    private static final Pattern SUFFIX =
            Pattern.compile(".*\\.(service|socket|target|device|mount|automount|swap|timer|path|slice|scope)");
    private static final List<String> UNIT_FOLDERS = List.of("/etc/systemd", "/usr/lib/systemd");

    private final Arguments arguments;
    private final Host host;
    private final UnitStatus status;
    private final List<Command> changes = new ArrayList<>();
    private Unit unit;

    private UnitPlan(String name, Arguments arguments, Host host) {
        this.arguments = arguments;
        this.host = host;
        status = new UnitStatus(SUFFIX.matcher(name).matches() ? name : name + ".service", arguments.get(SCOPE));
        unit = host.observe(status);
    }

    static Step plan(Arguments arguments, Host host, Result base) {
        Optional<String> name = arguments.find(NAME);
        boolean aboutUnit = Stream.of(STATE, ENABLED, MASKED)
                .anyMatch(parameter -> arguments.marked(parameter).isPresent());
        if (aboutUnit && name.isEmpty()) throw new HostFailure("'state', 'enabled' and 'masked' need a 'name'");
        List<Parameter<Boolean>> refreshes = List.of(DAEMON_RELOAD, DAEMON_REEXEC);
        if (name.isEmpty()
                && refreshes.stream()
                        .allMatch(refresh -> arguments.marked(refresh).isEmpty())) {
            throw new HostFailure("nothing to do; give 'name', 'daemon_reload' or 'daemon_reexec'");
        }
        UnitScope scope = arguments.get(SCOPE);
        if (scope == UnitScope.GLOBAL && arguments.find(STATE).isPresent()) {
            throw new HostFailure("nothing runs in the scope 'global', so it takes no 'state'; use 'scope: user'");
        }
        Supplier<Step> rest =
                () -> name.map(unit -> new UnitPlan(unit, arguments, host).converge(base.with("name", unit)))
                        .orElse(Step.done(base.with("name", null).with("status", Map.of())));
        List<Command> first = refreshes.stream()
                .filter(arguments::get)
                .map(refresh -> scope.systemctl(refresh.name().replace('_', '-')))
                .map(script -> Command.of(Command.Kind.BOUNDED, script).refreshing())
                .toList();
        return first.isEmpty() ? rest.get() : new Step.Apply(first, outcomes -> rest.get());
    }

    private Step converge(Result base) {
        Result result = base.with("status", unit.properties());
        Optional<Boolean> masked = arguments.find(MASKED).filter(wanted -> wanted != unit.masked());
        if (masked.equals(Optional.of(false))) {
            // What a mask hides shows only once it is gone.
            change("unmask", unit.with(Unit.LOAD_STATE, "loaded").with(Unit.FILE_STATE, "disabled"));
            return new Step.Apply(
                    changes,
                    outcomes -> new UnitPlan(status.name(), arguments, host).settle(result.changed(true), false));
        }
        return settle(result, masked.isPresent());
    }

    private Step settle(Result base, boolean mask) {
        Result result = base;
        Optional<Boolean> enabled = arguments.find(ENABLED);
        Optional<State> state = arguments.find(STATE);
        if (!mask && (enabled.isPresent() || state.isPresent())) requireUnit();
        if (enabled.isPresent()) {
            if (enabled.get() != unit.enabled() && !unit.fixed()) {
                change(
                        enabled.get() ? "enable" : "disable",
                        unit.with(Unit.FILE_STATE, enabled.get() ? "enabled" : "disabled"));
            }
            result = result.with("enabled", enabled.get());
        }
        if (state.isPresent()) {
            verb(state.get()).ifPresent(this::control);
            result = result.with("state", state.get() == State.STOPPED ? "stopped" : "started");
        }
        if (mask) change("mask", unit.with(Unit.LOAD_STATE, "masked").with(Unit.FILE_STATE, "masked"));
        return Step.converge(changes, result);
    }

    /** A unit whose file is there will do. In a dry run, that may be a file which systemd has never seen. */
    private void requireUnit() {
        if (unit.exists()) return;
        String file = status.name().replaceFirst("@.*\\.", "@.");
        Stream<String> folders = UNIT_FOLDERS.stream()
                .map(folder -> folder + (status.scope() == UnitScope.SYSTEM ? "/system" : "/user"));
        if (status.scope() == UnitScope.USER) folders = Stream.concat(folders, Stream.of("~/.config/systemd/user"));
        boolean written = folders.anyMatch(folder -> host.observe(
                        PathQuery.status(HostPath.written(folder, host).resolve(file)))
                .exists());
        if (!written) throw HostFailure.missing("Could not find the requested service " + arguments.get(NAME));
        unit = unit.with(Unit.LOAD_STATE, "loaded");
    }

    private Optional<String> verb(State state) {
        return switch (state) {
            case STARTED -> unit.running() ? Optional.empty() : Optional.of("start");
            case STOPPED -> unit.stopped() ? Optional.empty() : Optional.of("stop");
            case RESTARTED -> Optional.of("restart");
            case RELOADED -> Optional.of(unit.running() ? "reload" : "start");
        };
    }

    private void control(String verb) {
        boolean stop = verb.equals("stop");
        Unit after = unit.with(Unit.ACTIVE_STATE, stop ? "inactive" : "active")
                .with(Unit.SUB_STATE, stop ? "dead" : "running");
        // To restart what is not running is to start it.
        add(commands().control(verb.equals("restart") && unit.stopped() ? "start" : verb), verb, after);
    }

    private void change(String verb, Unit after) {
        add(commands().setting(verb), verb, after);
    }

    private UnitCommands commands() {
        return new UnitCommands(id(), status.scope(), arguments.get(NO_BLOCK), arguments.get(FORCE));
    }

    private void add(Command command, String verb, Unit after) {
        unit = after;
        changes.add(command.causing(status, after)
                .causing(new ServiceList.Outdated(), true)
                .described("unit " + status.name(), verb));
    }

    /** The unit's own name, because systemctl enables none by an alias. */
    private String id() {
        return unit.properties().getOrDefault("Id", status.name());
    }
}
