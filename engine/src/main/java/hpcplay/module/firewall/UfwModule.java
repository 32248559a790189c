package hpcplay.module.firewall;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a rule, a default, the logging and the state of ufw. */
public final class UfwModule implements TaskModule {
    private static final Parameter<String> STATE = Parameter.oneOf(
            "state", "Whether it runs, now and after a reboot.", "enabled", "disabled", "reloaded", "reset");
    private static final Parameter<String> DEFAULT = Parameter.oneOf(
                    "default", "What happens to packets that match no rule.", "allow", "deny", "reject")
            .aliases("policy");
    private static final Parameter<String> LOGGING =
            Parameter.of("logging", "How much is logged.", "one of full, high, low, medium, off, on", UfwModule::level);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "ufw", "Changes ufw's rules and state.", STATE, DEFAULT, LOGGING, UfwRule.RULE, UfwRule.DIRECTION)
            .plus(UfwRule.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        check(arguments);
        Host host = context.host();
        if (!arguments.find(STATE).equals(Optional.of("reset")))
            return Step.converge(changes(arguments, host), Result.ok());
        Command reset = Command.of(Command.Kind.BOUNDED, Shell.of("ufw", "--force", "reset"))
                .causing(UfwSetting.STATE, "disable")
                .described("ufw", "disable, and remove all rules");
        return new Step.Apply(
                List.of(reset),
                outcomes -> Step.converge(changes(arguments, host), Result.ok().changed(true)));
    }

    private static void check(Arguments arguments) {
        if (arguments.find(UfwRule.RULE).isPresent()) return;
        for (Parameter<?> part : UfwRule.PARAMETERS) {
            if (arguments.marked(part).isPresent()) throw new HostFailure("'" + part.name() + "' needs 'rule'");
        }
        if (Stream.of(STATE, DEFAULT, LOGGING)
                .allMatch(wish -> arguments.find(wish).isEmpty())) {
            throw new HostFailure("ufw needs one of 'state', 'default', 'rule', 'logging'");
        }
    }

    /** The rule comes first and the state last, so that one task can allow SSH and enable the firewall. */
    private static List<Command> changes(Arguments arguments, Host host) {
        return Stream.of(
                        arguments.find(UfwRule.RULE).flatMap(rule -> new UfwRule(arguments).change(host)),
                        arguments
                                .find(DEFAULT)
                                .flatMap(policy -> policy(arguments).change(policy, host)),
                        arguments.find(LOGGING).flatMap(level -> logging(level, host)),
                        arguments.find(STATE).flatMap(state -> state(state, host)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static UfwSetting policy(Arguments arguments) {
        String direction = arguments.find(UfwRule.DIRECTION).orElse("incoming");
        return new UfwSetting(Map.of("in", "incoming", "out", "outgoing").getOrDefault(direction, direction));
    }

    /** "on" keeps a level that is already chosen. */
    private static Optional<Command> logging(String level, Host host) {
        if (!level.equals("on")) return UfwSetting.LOGGING.change(level, host);
        return host.observe(UfwSetting.LOGGING).equals("off")
                ? UfwSetting.LOGGING.change("low", host)
                : Optional.empty();
    }

    private static Optional<Command> state(String state, Host host) {
        return switch (state) {
            case "enabled" -> UfwSetting.STATE.change("enable", host);
            case "disabled" -> UfwSetting.STATE.change("disable", host);
            case "reloaded" ->
                Optional.of(Command.of(Command.Kind.BOUNDED, Shell.of("ufw", "reload"))
                        .refreshing()
                        .described("ufw", "reload"));
            default -> Optional.empty();
        };
    }

    /** YAML reads a bare on or off as a boolean. */
    private static Optional<String> level(Value value) {
        if (value instanceof Value.Bool flag) return Optional.of(flag.value() ? "on" : "off");
        return Optional.of(PythonText.str(value)).filter(word -> word.matches("on|off|low|medium|high|full"));
    }
}
