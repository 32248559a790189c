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
import java.util.Optional;
import java.util.Set;

/** Hands a task to the host's package manager, with all of its arguments. */
public final class PackageModule implements TaskModule {
    private static final String AUTO = "auto";
    private static final Parameter<String> USE = Parameter.text(
                    "use", "The package manager, if not the distribution's own.")
            .orElse(AUTO);

    private final List<PackageBackEnd> backEnds =
            List.of(new AptModule(), new DnfModule("dnf"), new DnfModule("yum"), new ZypperModule());
    private final ModuleSpec spec = ModuleSpec.of(
                    "package", "Installs or removes packages with the host's package manager.", USE)
            .plus(parametersOf(backEnds));

    @Override
    public ModuleSpec spec() {
        return spec;
    }

    @Override
    public boolean isRehearsed() {
        return true;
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

    /** One for each name. It takes what any back end takes, and the one that is chosen checks again. */
    private static List<Parameter<?>> parametersOf(List<PackageBackEnd> backEnds) {
        Map<String, List<Parameter<?>>> byName = new LinkedHashMap<>();
        for (PackageBackEnd backEnd : backEnds) {
            for (Parameter<?> parameter : backEnd.spec().parameters())
                byName.computeIfAbsent(parameter.name(), name -> new ArrayList<>())
                        .add(parameter);
        }
        return byName.values().stream().<Parameter<?>>map(PackageModule::union).toList();
    }

    private static Parameter<Value> union(List<Parameter<?>> alike) {
        Parameter<?> first = alike.get(0);
        List<String> choices = alike.stream()
                .flatMap(one -> one.choices().stream())
                .distinct()
                .sorted()
                .toList();
        return new Parameter<>(
                first.name(),
                first.help(),
                choices.isEmpty() ? first.expected() : "one of " + String.join(", ", choices),
                value -> Optional.of(value)
                        .filter(given -> alike.stream()
                                .anyMatch(one -> one.reader().apply(given).isPresent())),
                choices,
                alike.stream().flatMap(one -> one.aliases().stream()).distinct().toList(),
                Optional.empty(),
                Set.of());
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
