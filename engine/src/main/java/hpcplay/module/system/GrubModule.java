package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.facts.Distribution;
import hpcplay.host.facts.OsRelease;
import hpcplay.host.system.KernelCommandLine;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Adds, replaces or removes single kernel arguments, and keeps all others. */
public final class GrubModule implements TaskModule {
    private static final Pattern SPACED_WORD = Pattern.compile("(?:[^\\s\"]++|\"[^\"]*+\"?)++");
    // Text is split at spaces and not at commas, which many values hold.
    private static final Parameter<List<String>> ARGS = Parameter.<List<String>>of(
                    "args", "The arguments, each as name or name=value.", "a list", GrubModule::entries)
            .required();
    private static final ModuleSpec SPEC =
            ModuleSpec.of("grub", "Adds, replaces or removes kernel arguments.", ARGS, Presence.STATE);
    private static final Map<String, BootLoader> BY_FAMILY =
            Map.of("Debian", new DebianGrub(), "RedHat", new Grubby(), "Suse", new SuseGrub());

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        KernelRequest request = KernelRequest.of(arguments.get(ARGS), arguments.get(Presence.STATE));
        List<Observation<?>> questions = new ArrayList<>(List.of(new OsRelease(), new KernelCommandLine()));
        BY_FAMILY.values().forEach(loader -> questions.addAll(loader.questions()));
        host.prefetch(questions);
        Distribution distribution = host.observe(new OsRelease());
        BootLoader loader = BY_FAMILY.get(distribution.family());
        if (loader == null)
            throw new HostFailure(
                    "grub knows the Debian, RedHat and Suse families, and this host runs " + distribution.name());
        Value rebootRequired = host.observe(new KernelCommandLine())
                .<Value>map(running -> Value.of(!request.isMetBy(running)))
                .orElse(Value.UNKNOWN);
        return loader.converge(request, host, Result.ok().with("reboot_required", rebootRequired));
    }

    private static Optional<List<String>> entries(Value value) {
        if (value instanceof Value.Seq list)
            return Optional.of(list.items().stream().map(PythonText::str).toList());
        if (!(value instanceof Value.Text text)) return Optional.empty();
        return Optional.of(SPACED_WORD
                .matcher(text.value())
                .results()
                .map(MatchResult::group)
                .toList());
    }
}
