package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.Download;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps a .sources file of apt. Its text is Ansible's to the letter, so that a file which that wrote is no change. */
public final class Deb822RepositoryModule implements TaskModule {
    private static final String AS_IN_APT = "As in sources.list(5).";
    private static final Parameter<String> NAME = RepositoryParameters.line(
                    "name", "The source's name, after which its files are named.")
            .required();
    private static final Parameter<String> SIGNED_BY = Parameter.text(
            "signed_by", "Its key: a URL, a file on the host, a fingerprint, or the key itself in ASCII armour.");
    private static final Parameter<String> TYPES =
            RepositoryParameters.lines("types", "deb, deb-src or both.", " ").orElse("deb");
    private static final Parameter<String> URIS = RepositoryParameters.lines("uris", "Where it is.", " ");
    private static final Parameter<String> SUITES =
            RepositoryParameters.lines("suites", "Its releases, or a path that ends in /.", " ");
    private static final List<Parameter<?>> FIELDS = Stream.<Stream<? extends Parameter<?>>>of(
                    Stream.of(NAME, SIGNED_BY, TYPES, URIS, SUITES),
                    Stream.of(
                            Parameter.integer("date_max_future", AS_IN_APT),
                            RepositoryParameters.line("inrelease_path", AS_IN_APT)),
                    Stream.of("architectures", "components", "languages", "targets")
                            .map(name -> RepositoryParameters.lines(name, AS_IN_APT, " ")),
                    Stream.of(
                                    "allow_downgrade_to_insecure",
                                    "allow_insecure",
                                    "allow_weak",
                                    "by_hash",
                                    "check_date",
                                    "check_valid_until",
                                    "enabled",
                                    "pdiffs",
                                    "trusted")
                            .map(name -> Parameter.bool(name, AS_IN_APT)))
            .<Parameter<?>>flatMap(kind -> kind)
            .sorted(Comparator.comparing(Parameter::name))
            .toList();
    private static final Optional<ModeRule> READABLE = ModeRule.of(Value.of(SourceFile.READABLE.toString()));
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "deb822_repository",
                    "Keeps a source of apt in a .sources file, with its key.",
                    RepositoryParameters.PRESENT,
                    SourceFile.MODE,
                    Parameter.bool("install_python_debian", "Has no effect, because no Python is needed."))
            .plus(FIELDS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String slug = slug(arguments.get(NAME));
        AptFolders.Places apt = host.observe(new AptFolders());
        PathState file = host.observe(PathQuery.content(apt.lists().resolve(slug + ".sources")));
        Function<String, HostPath> keyFile = ending -> apt.top().resolve("keyrings/" + slug + ending);
        Result result = Result.ok().with("dest", file.path().toString());
        List<Change> changes = new ArrayList<>();
        if (!arguments.get(RepositoryParameters.PRESENT)) {
            changes.addAll(SourceFile.gone(file));
            for (String ending : List.of(".asc", ".gpg"))
                changes.addAll(SourceFile.gone(host.observe(PathQuery.status(keyFile.apply(ending)))));
            return Step.converge(
                    changes,
                    result.with("repo", null)
                            .with("key_filename", keyFile.apply(".gpg").toString()));
        }
        check(arguments);
        Optional<String> signedBy = arguments.find(SIGNED_BY);
        if (signedBy.filter(key -> key.matches("\\w+://\\S+")).isPresent()) {
            String key = new TaskEnvironment(context).observe(new Download(signedBy.get(), true));
            if (key.isEmpty()) throw new HostFailure("there is no key at the URL in 'signed_by'; it is empty");
            HostPath path = keyFile.apply(key.contains(Armour.BEGIN) ? ".asc" : ".gpg");
            changes.addAll(SourceFile.holding(host.observe(PathQuery.content(path)), Content.of(key), READABLE));
            signedBy = Optional.of(path.toString());
        }
        String text = text(arguments, signedBy);
        changes.addAll(SourceFile.holding(
                file, Content.of(text), arguments.find(SourceFile.MODE).or(() -> READABLE)));
        return Step.converge(
                changes,
                result.with("repo", arguments.secrets().isEmpty() ? text : Values.secret(Value.of(text)))
                        .with(
                                "key_filename",
                                signedBy.filter(key -> key.startsWith("/")).orElse(null)));
    }

    /** A source without these would stop every run of apt. */
    private static void check(Arguments arguments) {
        if (!arguments.get(TYPES).matches("deb(-src)?( deb(-src)?)*"))
            throw new HostFailure("'types' must be deb, deb-src or both");
        boolean disabled = SPEC.parameter("enabled").flatMap(arguments::find).equals(Optional.of(false));
        if (!disabled && (arguments.get(URIS).isEmpty() || arguments.get(SUITES).isEmpty()))
            throw new HostFailure("deb822_repository needs 'uris' and 'suites'");
    }

    private static String slug(String name) {
        String slug = name.toLowerCase(Locale.ROOT).replaceAll("[_\\s]+", "-").replaceAll("[^a-z0-9-]", "");
        if (slug.isEmpty()) throw new HostFailure("'name' needs a letter or digit, because it names a file");
        return slug;
    }

    private static String text(Arguments arguments, Optional<String> signedBy) {
        StringBuilder text = new StringBuilder();
        for (Parameter<?> field : FIELDS) {
            Optional<?> given = field.equals(SIGNED_BY) ? signedBy : arguments.find(field);
            given.ifPresent(value -> text.append(heading(field.name()))
                    .append(':')
                    .append(written(value))
                    .append('\n'));
        }
        return text.toString();
    }

    private static String heading(String parameter) {
        return switch (parameter) {
            case "name" -> "X-Repolib-Name";
            case "uris" -> "URIs";
            default ->
                Stream.of(parameter.split("_", -1))
                        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                        .collect(joining("-"));
        };
    }

    /** An empty line would end the source, so a dot stands for it. */
    private static String written(Object value) {
        if (value instanceof Boolean flag) return flag ? " yes" : " no";
        String text = value.toString();
        if (!text.contains("\n")) return text.isEmpty() ? "" : " " + text;
        return text.strip()
                .lines()
                .map(line -> "\n    " + (line.isBlank() ? "." : line.strip()))
                .collect(joining());
    }
}
