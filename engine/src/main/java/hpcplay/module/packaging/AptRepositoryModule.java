package hpcplay.module.packaging;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.WriteFile;
import hpcplay.host.facts.OsRelease;
import hpcplay.host.file.Content;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Keeps a one-line source of apt, in whichever file it is. */
public final class AptRepositoryModule implements TaskModule {
    private static final Pattern SOURCE =
            Pattern.compile("\\S+ (?:\\[[^]]*] ?)?(?:\\w+://)?(?:[^ @]*@)?([^ \\[]\\S*) .+");

    private static final Parameter<String> REPO = RepositoryParameters.matching(
                    "repo",
                    "The source, as a line of sources.list or as ppa:owner/name.",
                    "one line of text",
                    "[\\t\\P{Cntrl}]*")
            .required();
    private static final Parameter<String> FILENAME = RepositoryParameters.line(
            "filename", "The file for a new source, without .list; by default it is named after the URL.");
    private static final Parameter<String> CODENAME = RepositoryParameters.matching(
            "codename", "The release for a PPA; by default the host's.", "one word", "[\\w.-]*");
    private static final Parameter<Boolean> UPDATE_CACHE = Parameter.bool(
                    "update_cache", "Refresh the index after a change, and undo the change if that fails.")
            .aliases("update-cache")
            .orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "apt_repository",
                    "Adds or removes a one-line source of apt.",
                    REPO,
                    RepositoryParameters.PRESENT,
                    FILENAME,
                    SourceFile.MODE,
                    CODENAME,
                    UPDATE_CACHE,
                    RepositoryParameters.VALIDATE_CERTS,
                    Parameter.bool("install_python_apt", "No effect: no Python is needed."))
            .plus(AptUpdate.PARAMETERS);

    /** A file as it is, and the text that it is to have. */
    private record Edit(PathState file, SourcesList after) {
        static Edit none(PathState file) {
            return new Edit(
                    file,
                    new SourcesList(file.exists() ? file.followed().readable().text() : ""));
        }

        boolean changes() {
            return !equals(none(file));
        }

        List<Change> made(Optional<ModeRule> mode) {
            if (after.text().isEmpty()) return SourceFile.gone(file);
            return SourceFile.holding(file.followed(), Content.of(after.text()), mode);
        }

        List<Change> undone(Host host) {
            PathState now = host.observe(PathQuery.content(file.followed().path()));
            if (!file.exists()) return SourceFile.gone(now);
            PathState old = file.followed();
            return List.of(new WriteFile(now, old.readable(), old.existing().attributes(), Optional.empty()));
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String repo = arguments.get(REPO);
        boolean present = arguments.get(RepositoryParameters.PRESENT);
        Optional<Ppa> ppa = Ppa.parse(repo);
        String source = ppa.map(archive -> archive.source(codename(arguments, host)))
                .or(() -> SourcesList.enabled(repo).filter(SOURCE.asMatchPredicate()))
                .orElseThrow(() -> new HostFailure(
                        "'repo' is not a source; write it as 'deb URL SUITE COMPONENT' or 'ppa:owner/name'"));
        AptFolders.Places apt = host.observe(new AptFolders());
        List<Edit> edits = AptFolders.read(List.of(apt.mainList()), apt.lists(), "[^.].*\\.list", host).stream()
                .map(Edit::none)
                .map(edit -> new Edit(
                        edit.file(),
                        present ? edit.after().enabling(source) : edit.after().without(source)))
                .toList();
        boolean isNew = present && edits.stream().noneMatch(edit -> edit.after().has(source));
        if (isNew) {
            Edit target =
                    Edit.none(host.observe(PathQuery.content(apt.lists().resolve(fileName(source, arguments, host)))));
            edits = List.of(new Edit(target.file(), target.after().with(source)));
        }
        List<Edit> needed = edits.stream().filter(Edit::changes).toList();
        Result result = Result.ok()
                .with("repo", repo)
                .with("state", present ? "present" : "absent")
                .with("sources_added", paths(needed, edit -> !edit.file().exists()))
                .with(
                        "sources_removed",
                        paths(needed, edit -> edit.after().text().isEmpty()));
        if (needed.isEmpty()) {
            boolean unread = present && arguments.get(UPDATE_CACHE) && isUnread(source, edits, host);
            return unread ? catchUp(arguments, host, result) : Step.done(result);
        }
        List<Change> changes = new ArrayList<>();
        if (present && ppa.isPresent())
            changes.addAll(ppa.get().trust(arguments.get(RepositoryParameters.VALIDATE_CERTS), context));
        needed.forEach(
                edit -> changes.addAll(edit.made(arguments.find(SourceFile.MODE).filter(mode -> isNew))));
        if (!arguments.get(UPDATE_CACHE)) return Step.converge(changes, result);
        return new Step.Apply(changes, outcomes -> refresh(needed, arguments, host, result.changed(true)));
    }

    /** Whether the source is newer than the index, as after a run that was cut short between the two. */
    private static boolean isUnread(String source, List<Edit> files, Host host) {
        AptIndex.State index = host.observe(new AptIndex());
        return !index.unknown()
                && files.stream()
                        .filter(edit -> edit.after().has(source))
                        .map(edit ->
                                (long) edit.file().followed().existing().times().modification())
                        .anyMatch(written -> written > index.refreshed());
    }

    private static Step catchUp(Arguments arguments, Host host, Result result) {
        Command update = new AptUpdate(arguments).command(Command.Kind.ARBITRARY, host);
        return new Step.Apply(
                List.of(update),
                outcomes -> Step.done(
                        outcomes.get(0) instanceof Outcome.Applied applied
                                        && !applied.reply().succeeded()
                                ? result.directing(new Directive.Warn(
                                        "the package index is older than this source, and cannot be refreshed: "
                                                + applied.reply().complaint()))
                                : result));
    }

    /** A source that cannot be read would fail every later refresh, so it is taken out again. */
    private static Step refresh(List<Edit> made, Arguments arguments, Host host, Result result) {
        Command update =
                new AptUpdate(arguments).command(Command.Kind.ARBITRARY, host).refreshing();
        return new Step.Apply(List.of(update), outcomes -> {
            if (!(outcomes.get(0) instanceof Outcome.Applied applied)
                    || applied.reply().succeeded()) return Step.done(result);
            Result failure = Result.failure("Failed to update apt cache, so the sources are as they were: "
                    + applied.reply().complaint());
            List<Change> undoing =
                    made.stream().flatMap(edit -> edit.undone(host).stream()).toList();
            return new Step.Apply(undoing, undone -> Step.done(failure));
        });
    }

    private static List<String> paths(List<Edit> edits, Predicate<Edit> wanted) {
        return edits.stream()
                .filter(wanted)
                .map(edit -> edit.file().path().toString())
                .toList();
    }

    private static String codename(Arguments arguments, Host host) {
        return arguments
                .find(CODENAME)
                .filter(name -> !name.isEmpty())
                .orElseGet(() -> host.observe(new OsRelease()).release());
    }

    private static String fileName(String source, Arguments arguments, Host host) {
        String repo = arguments.get(REPO);
        String address = repo.startsWith("ppa:")
                ? repo + "_" + codename(arguments, host)
                : SOURCE.matcher(source).replaceFirst("$1");
        String derived = address.replaceAll("[^A-Za-z0-9]+", " ").strip().replace(' ', '_');
        return arguments.find(FILENAME).filter(name -> !name.isEmpty()).orElse(derived) + ".list";
    }
}
