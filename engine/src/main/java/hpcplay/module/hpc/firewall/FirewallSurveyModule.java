package hpcplay.module.hpc.firewall;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the firewall's variables, chooses the firewall, and sets the variable {@code firewall_host}. */
public final class FirewallSurveyModule implements TaskModule {
    static final Parameter<Boolean> ROUTER = Parameter.bool(
                    "firewall_router", "Whether the host passes on the cluster's traffic.")
            .orElse(false);
    static final Parameter<Long> UNDO_SECONDS = Parameter.of(
                    "firewall_undo_seconds",
                    "How long a change lasts unless it is confirmed.",
                    "a whole number from 10 to 3600",
                    value -> Values.asLong(value).filter(seconds -> seconds >= 10 && seconds <= 3600))
            .required();
    private static final Parameter<Value> PORTS = Parameter.any("firewall_ports", "The site's further ports.");
    static final List<Parameter<?>> SHARED = List.of(Caller.CONNECTION, PORTS, ROUTER, UNDO_SECONDS);

    private static final String AUTO = "auto";
    private static final Parameter<String> CHOICE = Parameter.of(
                    "firewall_back_end",
                    "The site's choice.",
                    "auto, firewalld or ufw",
                    value -> Optional.of(PythonText.str(value).toLowerCase(Locale.ROOT))
                            .filter(word -> word.matches("auto|firewalld|ufw")))
            .orElse(AUTO);
    private static final Parameter<BackEnd> USUAL =
            BackEnd.parameter("usual", "The platform's firewall.").required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("firewall_survey", "Find out which firewall a host is to use.", CHOICE, USUAL)
                .plus(SHARED);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        sitePorts(arguments);
        Host host = context.host();
        NetworkProbe probe = new NetworkProbe(Caller.of(arguments));
        host.prefetch(Stream.<Observation<?>>concat(BackEnd.ALL.stream().map(FirewallState::new), Stream.of(probe))
                .toList());
        BackEnd backEnd = choose(arguments, host);
        Set<String> state = host.observe(new FirewallState(backEnd));
        if (state.contains(FirewallState.TOO_OLD)) {
            throw new HostFailure("the cluster's rules need the policies of firewalld 0.9 or later; update the package,"
                    + " or set cluster_firewall to false and open the cluster's ports yourself");
        }
        NetworkProbe.Found found = host.observe(probe);
        Value survey = Fields.of(
                "back_end", backEnd.name(),
                "running", state.contains(FirewallState.RUNNING),
                "routes", state.contains(FirewallState.ROUTES),
                "ssh_ports", found.sshPorts(),
                "ephemeral_ports", found.ephemeralPorts(),
                "gateways", found.gateways(),
                "forwards", found.forwards());
        Result result = Result.ok().directing(new Directive.SetVariables(Map.of("firewall_host", survey)));
        Directive warning = new Directive.Warn(backEnd.name()
                + " is set to let in whatever no rule forbids, so the cluster's ports are open to other hosts too");
        return Step.done(state.contains(FirewallState.PERMISSIVE) ? result.directing(warning) : result);
    }

    static List<Opening> sitePorts(Arguments arguments) {
        return arguments
                .find(PORTS)
                .map(ports -> Opening.parseAll(PORTS.name(), ports))
                .orElse(List.of());
    }

    /** A packet must pass every firewall that runs, so a second one would block the cluster. */
    private static BackEnd choose(Arguments arguments, Host host) {
        List<BackEnd> inUse = having(host, FirewallState.RUNNING, FirewallState.AT_BOOT);
        List<BackEnd> installed = having(host, FirewallState.INSTALLED);
        BackEnd chosen = Stream.of(
                        BackEnd.ALL.stream().filter(one -> one.name().equals(arguments.get(CHOICE))),
                        having(host, FirewallState.RUNNING).stream(),
                        inUse.stream(),
                        installed.stream().filter(one -> installed.size() == 1))
                .flatMap(candidates -> candidates)
                .findFirst()
                .orElse(arguments.get(USUAL));
        for (BackEnd other : inUse) {
            if (other.equals(chosen)) continue;
            throw new HostFailure("this host is to use %s, but %s is on or starts at boot; turn that off with '%s', or"
                            .formatted(chosen.name(), other.name(), other.stop())
                    + " set firewall_back_end to " + other.name());
        }
        return chosen;
    }

    private static List<BackEnd> having(Host host, String... anyOf) {
        return BackEnd.ALL.stream()
                .filter(one -> Stream.of(anyOf).anyMatch(host.observe(new FirewallState(one))::contains))
                .toList();
    }
}
