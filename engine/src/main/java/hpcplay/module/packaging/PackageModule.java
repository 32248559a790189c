package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.facts.OsRelease;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands a task to the host's package manager, with all of its arguments. */
public final class PackageModule implements TaskModule {
    private static final String AUTO = "auto";
    private static final Parameter<String> USE = Parameter.text(
                    "use", "The package manager, if not the distribution's own.")
            .orElse(AUTO);

    private final List<PackageBackEnd> backEnds = List.of(new AptModule());
    private final ModuleSpec spec = ModuleSpec.of(
                    "package", "Installs or removes packages with the host's package manager.", USE)
            .plus(backEnds.stream()
                    .flatMap(backEnd -> backEnd.spec().parameters().stream())
                    .toList());

    @Override
    public ModuleSpec spec() {
        return spec;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        PackageBackEnd backEnd = choose(arguments.get(USE), context.host());
        Map<String, Value> passed = new LinkedHashMap<>();
        for (Parameter<?> parameter : spec.parameters()) {
            if (!parameter.equals(USE))
                arguments.marked(parameter).ifPresent(value -> passed.put(parameter.name(), value));
        }
        return backEnd.plan(new Arguments(backEnd.spec(), passed), context);
    }

    private PackageBackEnd choose(String use, Host host) {
        String name = use.equals(AUTO) ? detect(host) : use.replaceFirst("^ansible\\.(builtin|legacy)\\.", "");
        return backEnds.stream()
                .filter(backEnd -> backEnd.spec().name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new HostFailure("package has no back end for the package manager '" + name + "'; it has "
                                + backEnds.stream()
                                        .map(backEnd -> backEnd.spec().name())
                                        .collect(joining(", "))));
    }

    private String detect(Host host) {
        List<Observation<?>> questions = new ArrayList<>(List.of(new OsRelease()));
        backEnds.forEach(backEnd -> questions.addAll(backEnd.firstQuestions()));
        host.prefetch(questions);
        return host.observe(new OsRelease()).packageManager();
    }
}
