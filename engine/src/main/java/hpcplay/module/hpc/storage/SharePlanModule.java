package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Judges all hosts' surveys together, and sets {@code shared_storage_plan}. It fails with every problem at once. */
public final class SharePlanModule implements TaskModule {
    private static final Parameter<List<Value>> SURVEYS = Fields.sequence(
                    "surveys", "The shared_storage_node of each host in the run.")
            .required();
    private static final Parameter<Map<String, Value>> ADDRESSES = Fields.mapping(
                    "addresses", "Each member's address for NFS, also of those that are not in the run.")
            .required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("share_plan", "Decide the exports, and whether mounting is safe.", SURVEYS, ADDRESSES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<Surveyed> hosts = arguments.get(SURVEYS).stream().map(Surveyed::of).toList();
        SharePlan plan = new SharePlan(hosts, arguments.get(ADDRESSES));
        List<Move> moves = plan.paths().stream()
                .flatMap(path -> Move.of(path, hosts).stream())
                .toList();
        List<String> problems = new ArrayList<>(plan.sentences(Findings::problems));
        moves.forEach(move -> problems.addAll(move.ownerClashes()));
        if (!problems.isEmpty()) throw new HostFailure(String.join("\n", problems));
        Value value = Fields.of(
                "exports", plan.exports(),
                "moves", moves.stream().map(Move::value).toList(),
                "retires",
                        hosts.stream()
                                .anyMatch(host -> !host.node().items("retired").isEmpty()),
                "obstacles", plan.sentences(Findings::obstacles),
                "warnings", plan.sentences(Findings::warnings));
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("shared_storage_plan", value))));
    }
}
