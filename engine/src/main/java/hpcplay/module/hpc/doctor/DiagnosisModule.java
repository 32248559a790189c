package hpcplay.module.hpc.doctor;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.NodeSet;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Compares the hosts' examinations and prints every finding. It asks no host. It returns the {@code findings}, each with
 * {@code subject}, {@code hosts}, {@code cause} and {@code fix}.
 */
public final class DiagnosisModule implements TaskModule {
    private static final Parameter<Map<String, Value>> EXAMINATIONS = Fields.mapping(
                    "examinations", "What slurm_examination found on each host, the head first; null where it failed.")
            .required();
    private static final Parameter<Map<String, Value>> DECODED = Fields.mapping(
                    "decoded", "For each host, the exit status of unmunge on a credential from the head.")
            .required();

    private static final Finding UNEXAMINED = new Finding(
            "not examined",
            "It could not be reached, or did not answer in time.",
            "See its error above, and run again.");
    private static final Finding OTHER_KEY = new Finding(
            "munge key in use",
            "Its munged rejects the head's credentials, so the two run on different keys. munged reads its key only at start.",
            "Make the key files the same, then restart munge on both, and Slurm's daemons.");
    private static final Finding NO_MUNGE = new Finding(
            "daemon down", "munge does not answer.", "Read why in 'journalctl -u munge' and its log, then start it.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("slurm_diagnosis", "Name the faults of a Slurm cluster.", EXAMINATIONS, DECODED);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Map<Finding, Set<String>> found =
                new TreeMap<>(Comparator.comparing(Finding::subject).thenComparing(Finding::cause));
        BiConsumer<String, Finding> note = (host, finding) ->
                found.computeIfAbsent(finding, unused -> new LinkedHashSet<>()).add(host);
        Map<String, Fields> examined = new LinkedHashMap<>();
        arguments.get(EXAMINATIONS).forEach((host, examination) -> {
            if (examination instanceof Value.None) note.accept(host, UNEXAMINED);
            else examined.put(host, new Fields("the examination of " + host, examination));
        });
        examined.forEach((host, fields) -> {
            fields.items("findings").forEach(finding -> note.accept(host, Finding.from(finding)));
            if (fields.find("nodes").orElse(Value.NONE) instanceof Value.Dict nodes)
                nodes.fields().forEach((node, finding) -> note.accept(node, Finding.from(finding)));
        });
        arguments
                .get(DECODED)
                .forEach((host, status) ->
                        ofUnmunge(Values.asLong(status).orElse(0L)).ifPresent(finding -> note.accept(host, finding)));
        if (!examined.isEmpty()) new Comparison(examined, note).run();
        return Step.done(result(found));
    }

    private static Optional<Finding> ofUnmunge(long status) {
        if (status == 14) return Optional.of(OTHER_KEY);
        // A socket error, or no such program. The others are about clocks, which are measured, or have no credential.
        return status == 6 || status == 127 ? Optional.of(NO_MUNGE) : Optional.empty();
    }

    private static Result result(Map<Finding, Set<String>> found) {
        List<Value> rows = new ArrayList<>();
        StringJoiner text = new StringJoiner("\n\n").setEmptyValue("No finding.");
        found.forEach((finding, hosts) -> {
            rows.add(Fields.of(
                    "subject",
                    finding.subject(),
                    "hosts",
                    List.copyOf(hosts),
                    "cause",
                    finding.cause(),
                    "fix",
                    finding.fix()));
            text.add("%s: %s\n  cause: %s\n  fix:   %s"
                    .formatted(finding.subject(), NodeSet.fold(hosts), finding.cause(), finding.fix()));
        });
        return Result.ok().with("findings", rows).directing(new Directive.Print(text.toString()));
    }
}
