package hpcplay.module.hpc.firewall;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.NewLogin;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts the cluster's rules in force on one host, and keeps them only if a new login then succeeds. That is one task, so
 * that no host's timer runs while the others wait for their turn.
 */
public final class FirewallRulesModule implements TaskModule {
    private static final Parameter<BackEnd> BACK_END =
            BackEnd.parameter("back_end", "The firewall.").required();
    private static final Parameter<Value> NEEDS = Parameter.any(
                    "needs", "The cluster's ports, as entries of firewall_ports.")
            .required();
    private static final Parameter<Map<String, Value>> GROUPS =
            Fields.mapping("groups", "The inventory's groups.").required();
    private static final Parameter<Map<String, Value>> ADDRESSES =
            Fields.mapping("addresses", "Each host's cluster address.").required();
    private static final Parameter<Map<String, Value>> STORAGE_ADDRESSES = Fields.mapping(
                    "storage_addresses", "Each host's address for the shares.")
            .required();
    private static final Parameter<Boolean> DESTINATION_SETS = Parameter.bool(
                    "destination_sets", "Whether the system's firewalld takes an ipset as a rule's destination.")
            .orElse(true);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                        "firewall_rules",
                        "Open a host's firewall for its part in the cluster, and turn it on.",
                        BACK_END,
                        NEEDS,
                        GROUPS,
                        ADDRESSES,
                        STORAGE_ADDRESSES,
                        DESTINATION_SETS)
                .plus(FirewallSurveyModule.SHARED);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        BackEnd backEnd = arguments.get(BACK_END);
        List<Observation<?>> questions = new ArrayList<>(List.of(new WayBack.Pending(), new FirewallState(backEnd)));
        backEnd.files().forEach(file -> questions.add(PathQuery.content(file)));
        host.prefetch(questions);
        if (!host.observe(new WayBack.Pending())) return converge(arguments, host, Result.ok());
        return new Step.Apply(
                List.of(WayBack.take()),
                outcomes -> converge(arguments, host, Result.ok().changed(true)));
    }

    private static Step converge(Arguments arguments, Host host, Result result) {
        BackEnd backEnd = arguments.get(BACK_END);
        Set<String> state = host.observe(new FirewallState(backEnd));
        RuleFiles files = RuleFiles.of(backEnd, rules(arguments), host);
        boolean inForce =
                state.containsAll(List.of(FirewallState.RUNNING, FirewallState.AT_BOOT, FirewallState.LOADED));
        if (inForce && files.changes().isEmpty()) return Step.done(result);
        Optional<Caller> caller = Caller.of(arguments);
        Shell restore = state.contains(FirewallState.RUNNING) ? backEnd.reloadFor(caller) : backEnd.stop();
        List<Change> changes = new ArrayList<>();
        changes.add(WayBack.prepare(files.before(), arguments.get(FirewallSurveyModule.UNDO_SECONDS), restore));
        changes.addAll(files.changes());
        changes.addAll(load(backEnd, state));
        return new Step.Apply(changes, outcomes -> {
            Optional<String> refusal = outcomes.get(0) instanceof Outcome.Applied
                    ? caller.flatMap(known -> host.observe(new NewLogin(known.isTheHostItself())))
                    : Optional.empty();
            if (refusal.isEmpty()) return Step.converge(List.of(WayBack.callOff()), result);
            return Step.converge(List.of(WayBack.take()), lockedOut(backEnd, caller.orElseThrow(), refusal.get()));
        });
    }

    private static List<Command> load(BackEnd backEnd, Set<String> state) {
        Command start = Command.of(Command.Kind.BOUNDED, WayBack.guarding(backEnd.start()))
                .described(backEnd.name(), "turn on, now and at boot");
        Command reload = Command.of(Command.Kind.BOUNDED, WayBack.guarding(backEnd.reload()))
                .refreshing()
                .described(backEnd.name(), "reload");
        if (!state.contains(FirewallState.RUNNING)) return List.of(start.undoneBy(backEnd.stop(), "turn off"));
        return state.contains(FirewallState.AT_BOOT) ? List.of(reload) : List.of(start, reload);
    }

    private static Result lockedOut(BackEnd backEnd, Caller caller, String refusal) {
        return Result.failure(
                ("With the new rules a new login failed, so %s is back as it was. Its permanent rules must"
                                + " let %s reach port %s; look for one that denies or limits that. The login said: %s")
                        .formatted(backEnd.name(), caller.address(), caller.port(), refusal));
    }

    private static RuleSet rules(Arguments arguments) {
        List<Opening> openings = new ArrayList<>(Opening.parseAll("the cluster's ports", arguments.get(NEEDS)));
        openings.addAll(FirewallSurveyModule.sitePorts(arguments));
        return RuleSet.of(openings, arguments.get(FirewallSurveyModule.ROUTER), set -> addresses(set, arguments))
                .withDestinationSets(arguments.get(DESTINATION_SETS));
    }

    /** A host may speak from either of its addresses, except to the shares. */
    private static List<String> addresses(String set, Arguments arguments) {
        Map<String, Value> forStorage = arguments.get(STORAGE_ADDRESSES);
        Map<String, Value> forSlurm = set.equals(Opening.STORAGE_NETWORK) ? Map.of() : arguments.get(ADDRESSES);
        Collection<String> hosts = arguments.get(ADDRESSES).keySet();
        if (!set.equals(Opening.CLUSTER) && !set.equals(Opening.STORAGE_NETWORK)) {
            hosts = arguments.get(GROUPS).get(set) instanceof Value.Seq group
                    ? group.items().stream().map(PythonText::str).toList()
                    : List.of();
        }
        return hosts.stream()
                .flatMap(name -> Stream.of(forSlurm.get(name), forStorage.get(name)))
                .filter(Objects::nonNull)
                .map(PythonText::str)
                .toList();
    }
}
