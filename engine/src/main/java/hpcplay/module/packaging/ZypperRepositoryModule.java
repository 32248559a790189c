package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import hpcplay.host.system.Download;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.api.TaskModule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Keeps a repository of zypper. It edits the files itself, which a dry run can foresee and a rollback undo. */
public final class ZypperRepositoryModule implements TaskModule {
    private static final String ALL = "*";
    private static final String URL = "baseurl";
    private static final String ALIAS_FORM = "[^-./\\[\\]\\p{Cntrl}][^/\\[\\]\\p{Cntrl}]*";

    private static final Parameter<String> NAME = RepositoryParameters.matching(
            "name", "Its alias.", "a name with no / [ ] that starts with no . or -", ALIAS_FORM);
    private static final Parameter<String> REPO = RepositoryParameters.matching(
            "repo",
            "Its URL or folder, or that of a .repo file.",
            "a URL, an absolute path or *",
            "\\*|(/|[a-z+]+:)[^\\p{Cntrl}]*");
    private static final Parameter<String> DESCRIPTION =
            RepositoryParameters.line("description", "Its name for people.");
    private static final Parameter<Boolean> ENABLED = Parameter.bool("enabled", "Whether zypper uses it.");
    private static final Parameter<Boolean> AUTOREFRESH = Parameter.bool(
                    "autorefresh", "Whether zypper refreshes it by itself.")
            .aliases("refresh");
    private static final Parameter<Boolean> UNSIGNED = Parameter.bool("disable_gpg_check", "Check no signature.");
    private static final Parameter<Long> PRIORITY = Parameter.integer("priority", "The lowest number wins.");
    private static final Parameter<Boolean> OVERWRITE = Parameter.bool(
                    "overwrite_multiple", "Replace both if one repository has the name and another the URL.")
            .orElse(false);
    private static final Parameter<Boolean> IMPORT_KEYS = Parameter.bool(
                    "auto_import_keys", "Trust the key of a new or changed repository.")
            .orElse(false);
    private static final Parameter<Boolean> REFRESH =
            Parameter.bool("runrefresh", "Fetch its index.").orElse(false);
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "zypper_repository",
            "Keeps a repository of zypper.",
            NAME,
            REPO,
            RepositoryParameters.PRESENT,
            DESCRIPTION,
            ENABLED,
            AUTOREFRESH,
            UNSIGNED,
            PRIORITY,
            OVERWRITE,
            IMPORT_KEYS,
            REFRESH);

    private record Repository(String alias, Map<String, String> settings) {
        String url() {
            return settings.getOrDefault(URL, "")
                    .replaceFirst("/+$", "")
                    .replaceFirst("^dir:/+", "dir:/")
                    .replaceFirst("^file:/+", "file:/");
        }

        boolean clashesWith(Repository other) {
            return alias.equals(other.alias) || (!url().isEmpty() && url().equals(other.url()));
        }
    }

    private record Defined(PathState file, Repository repository) {}

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        boolean present = arguments.get(RepositoryParameters.PRESENT);
        Result result = Result.ok().with("state", present ? "present" : "absent");
        if (Stream.of(NAME, REPO).anyMatch(given -> arguments.find(given).equals(Optional.of(ALL)))) {
            if (!arguments.get(REFRESH)) throw new HostFailure("'*' is only for refreshing; add runrefresh: true");
            return new Step.Apply(List.of(refresh(List.of(), arguments.get(IMPORT_KEYS))), made -> Step.done(result));
        }
        Repository asked = asked(arguments, present, context);
        List<Defined> clashing = defined(host).stream()
                .filter(known -> known.repository().clashesWith(asked))
                .toList();
        if (!present) return Step.converge(edits(clashing, Optional.empty()), result);
        if (clashing.size() > 1 && !arguments.get(OVERWRITE)) {
            throw new HostFailure("several repositories have this name or URL: "
                    + clashing.stream().map(known -> known.repository().alias()).collect(joining(", "))
                    + "; overwrite_multiple replaces them all");
        }
        Optional<Defined> namesake = clashing.stream()
                .filter(known -> known.repository().alias().equals(asked.alias()))
                .findFirst();
        Repository wanted =
                new Repository(asked.alias(), settings(asked, namesake.map(Defined::repository), arguments));
        PathState file = namesake.map(Defined::file)
                .orElseGet(() -> host.observe(PathQuery.content(Zypper.REPOSITORIES.resolve(asked.alias() + ".repo"))));
        List<Change> changes = edits(clashing, Optional.of(new Defined(file, wanted)));
        boolean changed = !changes.isEmpty();
        // zypper would go on using the index from the old address for a while.
        if (namesake.filter(old -> !old.repository().url().equals(wanted.url())).isPresent())
            changes.add(forget(wanted));
        boolean enabled = !"0".equals(wanted.settings().get("enabled"));
        boolean importKeys = changed && arguments.get(IMPORT_KEYS);
        if (enabled && (importKeys || arguments.get(REFRESH)))
            changes.add(refresh(List.of(wanted.alias()), importKeys));
        return changes.isEmpty()
                ? Step.done(result)
                : new Step.Apply(changes, made -> Step.done(result.changed(changed)));
    }

    private static Repository asked(Arguments arguments, boolean present, Context context) {
        String repo = arguments.find(REPO).orElse("");
        String alias = arguments.find(NAME).orElse("");
        if (repo.endsWith(".repo")) {
            if (!alias.isEmpty()) throw new HostFailure("a .repo file names its repository; leave out 'name'");
            return published(repo, context);
        }
        if (present ? repo.isEmpty() || alias.isEmpty() : repo.isEmpty() && alias.isEmpty())
            throw new HostFailure("zypper_repository needs 'name' " + (present ? "and" : "or") + " 'repo'");
        return new Repository(alias, Map.of(URL, repo.startsWith("/") ? "dir:" + repo : repo));
    }

    private static Repository published(String location, Context context) {
        RepoFile file = new RepoFile(
                location.startsWith("/")
                        ? context.host()
                                .observe(PathQuery.content(HostPath.of(location)))
                                .followed()
                                .readable()
                                .text()
                        : new TaskEnvironment(context).observe(new Download(location, true)));
        List<Repository> found = repositories(file).toList();
        if (found.size() != 1
                || found.get(0).url().isEmpty()
                || !found.get(0).alias().matches(ALIAS_FORM))
            throw new HostFailure(location + " must define one repository, with a plain name and a baseurl");
        return found.get(0);
    }

    /** What the task gives goes before a .repo file, that before the defaults, and those before what is there. */
    private static Map<String, String> settings(Repository asked, Optional<Repository> old, Arguments arguments) {
        Map<String, String> settings =
                new LinkedHashMap<>(old.map(Repository::settings).orElse(Map.of()));
        Stream.of("enabled", "autorefresh", "gpgcheck").forEach(name -> settings.put(name, "1"));
        settings.putAll(asked.settings());
        old.filter(known -> known.url().equals(asked.url()))
                .ifPresent(known -> settings.put(URL, known.settings().getOrDefault(URL, "")));
        arguments.find(DESCRIPTION).ifPresent(text -> settings.put("name", text));
        arguments.find(PRIORITY).ifPresent(number -> settings.put("priority", number.toString()));
        arguments.find(ENABLED).ifPresent(on -> settings.put("enabled", RepositoryParameters.digit(on)));
        arguments.find(AUTOREFRESH).ifPresent(on -> settings.put("autorefresh", RepositoryParameters.digit(on)));
        arguments.find(UNSIGNED).ifPresent(off -> settings.put("gpgcheck", RepositoryParameters.digit(!off)));
        // zypper leaves out of its files what is the default.
        Map<String, String> written = old.map(Repository::settings).orElse(Map.of());
        Map.of("gpgcheck", "1", "priority", "99").forEach((name, value) -> {
            if (old.isPresent() && !written.containsKey(name)) settings.remove(name, value);
        });
        return settings;
    }

    private static List<Defined> defined(Host host) {
        List<PathQuery> files = host.observe(new TreeListing(Zypper.REPOSITORIES, 1)).keySet().stream()
                .filter(path -> path.name().endsWith(".repo"))
                .map(PathQuery::content)
                .toList();
        host.prefetch(files);
        return files.stream()
                .map(query -> host.observe(query).followed())
                .flatMap(file -> repositories(RepoFile.at(file)).map(repository -> new Defined(file, repository)))
                .toList();
    }

    private static Stream<Repository> repositories(RepoFile file) {
        return file.sections().entrySet().stream().map(section -> new Repository(section.getKey(), section.getValue()));
    }

    private static List<Change> edits(List<Defined> replaced, Optional<Defined> wanted) {
        Map<HostPath, PathState> files = new TreeMap<>();
        Stream.concat(replaced.stream(), wanted.stream())
                .forEach(known -> files.put(known.file().path(), known.file()));
        List<Change> changes = new ArrayList<>();
        files.forEach((path, file) -> {
            Optional<Repository> kept =
                    wanted.filter(known -> known.file().path().equals(path)).map(Defined::repository);
            RepoFile text = RepoFile.at(file);
            for (Defined old : replaced) {
                String alias = old.repository().alias();
                if (!kept.map(Repository::alias).equals(Optional.of(alias))) text = text.without(alias);
            }
            if (kept.isPresent())
                text = text.with(kept.get().alias(), kept.get().settings(), "=");
            changes.addAll(text.savedAs(file, file.attributesAs(FileStatus.Kind.FILE)));
        });
        return changes;
    }

    private static Command forget(Repository repository) {
        return Command.of(Command.Kind.BOUNDED, Zypper.plain(List.of("clean", "--all", repository.alias())))
                .refreshing()
                .described("package index", "forget that of " + repository.alias());
    }

    private static Command refresh(List<String> aliases, boolean importKeys) {
        List<String> words = new ArrayList<>(importKeys ? List.of("--gpg-auto-import-keys") : List.of());
        words.addAll(List.of("refresh", "--force"));
        words.addAll(aliases);
        return Command.of(Command.Kind.OPEN_ENDED, Zypper.plain(words))
                .causing(new RepositoryFiles(Zypper.REPOSITORIES), Optional.empty())
                .described("package index", importKeys ? "refresh, and trust its key" : "refresh");
    }
}
