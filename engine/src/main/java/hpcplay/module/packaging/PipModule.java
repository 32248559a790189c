package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.source.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Installs and removes Python packages. A real run always asks pip, which alone knows about extras, markers and
 * dependencies; a dry run goes by a {@link PipForecast}.
 */
public final class PipModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT,
        LATEST,
        FORCEREINSTALL
    }

    /** With these options, what pip lists says nothing of what it will do. */
    private static final Pattern RENEWING = Pattern.compile(
            "-[UIetrc].*|--(upgrade|force-reinstall|ignore-installed|editable|target|prefix|root|requirement|constraint)(=.*)?");

    private static final Parameter<List<String>> NAME =
            Parameter.list("name", "The packages, each with any bounds; or paths and URLs.");
    private static final Parameter<String> VERSION = Parameter.text("version", "The version or bounds of one package.");
    private static final Parameter<String> REQUIREMENTS =
            Parameter.text("requirements", "A requirements file on the host.");
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What they should be.").orElse(State.PRESENT);
    private static final Parameter<String> EXTRA_ARGS =
            Parameter.text("extra_args", "Further options for pip.").orElse("");
    private static final Parameter<Boolean> EDITABLE =
            Parameter.bool("editable", "Install the first name as editable.").orElse(false);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "pip",
                    "Installs and removes Python packages.",
                    NAME,
                    VERSION,
                    REQUIREMENTS,
                    STATE,
                    EXTRA_ARGS,
                    EDITABLE)
            .plus(Pip.PARAMETERS)
            .plus(Virtualenv.PARAMETERS)
            .exactlyOneOf(NAME, REQUIREMENTS)
            .atMostOneOf(Pip.EXECUTABLE, Virtualenv.FOLDER);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Pip pip = new Pip(arguments, context);
        List<String> words = words(arguments);
        Result result = Result.ok()
                .with("name", arguments.find(NAME).orElse(null))
                .with("version", arguments.find(VERSION).orElse(null))
                .with("state", arguments.get(STATE).name().toLowerCase(Locale.ROOT))
                .with("requirements", arguments.find(REQUIREMENTS).orElse(null))
                .with(
                        "virtualenv",
                        pip.virtualenv().map(used -> used.folder().toString()).orElse(null));
        return pip.preparation()
                .<Step>map(make -> new Step.Apply(
                        List.of(make), outcomes -> run(pip, words, arguments, context.host(), result.changed(true))))
                .orElseGet(() -> run(pip, words, arguments, context.host(), result));
    }

    private static Step run(Pip pip, List<String> words, Arguments arguments, Host host, Result start) {
        if (named(arguments).isEmpty()
                && arguments.find(REQUIREMENTS).orElse("").isEmpty())
            return Step.done(start.directing(new Directive.Warn("pip was given no package")));
        Observation<Optional<Map<String, String>>> packages = pip.packages();
        Optional<Map<String, String>> before = host.observe(packages);
        if (before.isEmpty()) throw HostFailure.missing(pip.lack());
        PipForecast forecast = forecast(pip, arguments, before.get(), host);
        boolean expected = !forecast.notes().isEmpty();
        Command command = pip.run(expected ? Command.Kind.OPEN_ENDED : Command.Kind.BOUNDED, words)
                .causing(packages, Optional.of(forecast.after()));
        for (Difference.Note note : forecast.notes()) command = command.described(note.subject(), note.phrase());
        Result result = start.with(
                "cmd", Stream.concat(pip.program().stream(), words.stream()).toList());
        return new Step.Apply(List.of(command), outcomes -> {
            boolean changed = expected;
            if (outcomes.get(0) instanceof Outcome.Applied applied) {
                changed = isRebuiltEachTime(arguments)
                        ? !host.observe(packages).equals(before)
                        : applied.reply().stdout().matches("(?s).*Successfully (un)?installed.*");
            }
            return Step.done(ToolOutput.added(result.changed(changed || start.changed()), outcomes.get(0)));
        });
    }

    /** Whether pip may report an install that left everything as it was. */
    private static boolean isRebuiltEachTime(Arguments arguments) {
        return arguments.find(REQUIREMENTS).isPresent()
                || named(arguments).stream().anyMatch(PipRequirement::isFromVersionControl);
    }

    private static PipForecast forecast(Pip pip, Arguments arguments, Map<String, String> before, Host host) {
        List<PipRequirement> wanted = arguments
                .find(REQUIREMENTS)
                .map(name -> pip.file(name)
                        .flatMap(path ->
                                host.observe(PathQuery.content(path)).followed().content())
                        .map(content -> PipRequirement.inFile(content.text()))
                        .orElse(List.of(new PipRequirement("-r " + name))))
                .orElseGet(() -> named(arguments));
        State state = arguments.get(STATE);
        if (state == State.ABSENT) return PipForecast.remove(wanted, before);
        boolean renewing = state != State.PRESENT || options(arguments).stream().anyMatch(RENEWING.asMatchPredicate());
        return PipForecast.install(wanted, renewing, before);
    }

    private static List<String> words(Arguments arguments) {
        List<String> words = new ArrayList<>(
                switch (arguments.get(STATE)) {
                    case PRESENT -> List.of("install");
                    case ABSENT -> List.of("uninstall", "-y");
                    case LATEST -> List.of("install", "-U");
                    case FORCEREINSTALL -> List.of("install", "-U", "--force-reinstall");
                });
        words.addAll(options(arguments));
        named(arguments).forEach(requirement -> words.add(requirement.text()));
        arguments.find(REQUIREMENTS).ifPresent(file -> words.addAll(List.of("-r", file)));
        return words;
    }

    private static List<String> options(Arguments arguments) {
        List<String> options = new ArrayList<>(ShellWords.split(arguments.get(EXTRA_ARGS))
                .orElseThrow(() -> new HostFailure("'extra_args' leaves a quote or backslash open")));
        if (arguments.get(EDITABLE) && !options.contains("-e")) options.add("-e");
        return options;
    }

    private static List<PipRequirement> named(Arguments arguments) {
        List<PipRequirement> named = PipRequirement.listed(arguments.find(NAME).orElse(List.of()));
        if (named.stream().anyMatch(requirement -> requirement.text().matches("(?s)-(?!e).*")))
            throw new HostFailure("'name' cannot start with '-'; give pip's options in 'extra_args'");
        String version = arguments.find(VERSION).orElse("").strip();
        if (version.isEmpty() || named.isEmpty()) return named;
        if (arguments.get(STATE) == State.LATEST) throw new HostFailure("give 'version' or state=latest, not both");
        if (named.size() > 1 || named.get(0).isBounded())
            throw new HostFailure("'version' is for one name without bounds; else write each as name==version");
        return List.of(named.get(0).at(version));
    }
}
