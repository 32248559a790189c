package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.Remove;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Optional;

/** Keeps a directory, link or empty file present or absent, and sets attributes. */
public final class FileModule implements TaskModule {
    private enum State {
        FILE,
        DIRECTORY,
        LINK,
        HARD,
        TOUCH,
        ABSENT
    }

    private static final Parameter<String> PATH =
            Parameter.text("path", "What to manage.").aliases("dest", "name").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What is to be there. Without it, what is there stays.");
    private static final Parameter<String> SRC = Parameter.text("src", "What a link points to.");
    private static final Parameter<Boolean> RECURSE = Parameter.bool(
                    "recurse", "Set the attributes of all that a directory holds too.")
            .orElse(false);
    private static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Make a link although its target is missing, or a file is in its place.")
            .orElse(false);
    private static final Parameter<Boolean> FOLLOW = Parameter.bool(
                    "follow", "Set attributes on what a link points to, not on the link.")
            .orElse(true);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "file",
                    "Manage directories, links and attributes.",
                    PATH,
                    STATE,
                    SRC,
                    RECURSE,
                    FORCE,
                    FOLLOW,
                    FileParameters.NO_UNSAFE_WRITES)
            .plus(FileParameters.ATTRIBUTES)
            .plus(FileTimes.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Draft draft = new Draft(context.host());
        HostPath path = FileParameters.path(arguments, PATH, context);
        Optional<String> target = arguments.find(SRC).map(text -> HostPath.expand(text, draft));
        if (target.isPresent()) Links.prefetch(draft, path, target.get());
        PathState found = draft.observe(PathQuery.status(path));
        State state = arguments.find(STATE).orElseGet(() -> impliedState(found, arguments));
        check(state, arguments);
        Links links = new Links(draft, arguments.get(FORCE));
        switch (state) {
            case FILE -> requireFile(subject(found, arguments));
            case DIRECTORY -> makeDirectory(draft, subject(found, arguments), arguments);
            case LINK -> links.symbolic(found, target);
            case HARD -> path = links.hard(found, arguments.get(SRC));
            case TOUCH -> touch(draft, found.followed(), arguments);
            case ABSENT -> remove(draft, found);
        }
        PathState made = subject(draft.observe(PathQuery.status(path)), arguments);
        if (made.exists()) {
            draft.adjust(made, FileParameters.attributes(arguments));
            new FileTimes(arguments, state == State.TOUCH)
                    .set(draft, subject(draft.observe(PathQuery.status(path)), arguments));
        }
        List<String> warnings = arguments.get(RECURSE)
                ? new TreeAttributes(draft, FileParameters.attributes(arguments), arguments.get(FOLLOW)).setBelow(made)
                : List.of();
        Result result = result(state, draft.observe(PathQuery.status(path)), arguments.get(PATH));
        for (String warning : warnings) result = result.directing(new Directive.Warn(warning));
        Optional<String> shownTarget =
                target.or(() -> found.link().map(PathState.Link::target).filter(old -> state == State.LINK));
        return draft.finish(shownTarget.isPresent() ? result.with("src", shownTarget.get()) : result);
    }

    private static Result result(State state, PathState after, String written) {
        PathState shown = state == State.DIRECTORY || state == State.FILE ? after.followed() : after;
        boolean calledDest = state == State.LINK || state == State.HARD || state == State.TOUCH;
        // Playbooks may put a name right after a path that they ended with a slash.
        boolean slash = state == State.DIRECTORY
                && written.endsWith("/")
                && !shown.path().equals(HostPath.ROOT);
        return FileFields.summary(shown).with(calledDest ? "dest" : "path", shown.path() + (slash ? "/" : ""));
    }

    private static State impliedState(PathState found, Arguments arguments) {
        if (found.is(Kind.LINK) && !arguments.get(RECURSE)) return State.LINK;
        return found.is(Kind.DIRECTORY) || arguments.get(RECURSE) ? State.DIRECTORY : State.FILE;
    }

    private static void check(State state, Arguments arguments) {
        if (arguments.get(RECURSE) && state != State.DIRECTORY) {
            throw new HostFailure("'recurse' needs 'state: directory'");
        }
        if (arguments.find(SRC).isPresent() && state != State.LINK && state != State.HARD) {
            throw new HostFailure("'src' needs 'state: link' or 'state: hard'; to copy a file, use 'copy'");
        }
    }

    private static PathState subject(PathState state, Arguments arguments) {
        return arguments.get(FOLLOW) ? state.followed() : state;
    }

    private static void requireFile(PathState state) {
        if (!state.exists()) {
            throw HostFailure.missing(state.path() + " does not exist; 'state: touch' or 'state: directory' makes it");
        }
        if (state.is(Kind.DIRECTORY) || state.is(Kind.LINK)) {
            throw new HostFailure(state.path() + " is a " + state.existing().kind() + ", not a file");
        }
    }

    private static void makeDirectory(Draft draft, PathState state, Arguments arguments) {
        if (state.is(Kind.LINK)) throw new HostFailure(state.path() + " already exists as a link; remove it first");
        if (state.is(Kind.DIRECTORY)) return;
        draft.makeParents(state, FileParameters.attributes(arguments));
        draft.makeDirectory(
                draft.observe(PathQuery.status(state.path())).reachedBy(state.via()),
                FileParameters.attributes(arguments));
    }

    private static void touch(Draft draft, PathState state, Arguments arguments) {
        if (state.exists()) return;
        Draft.requireParent(state);
        WantedAttributes wanted = FileParameters.attributes(arguments);
        draft.add(
                new WriteFile(state, Content.of(""), draft.attributesFor(state, Kind.FILE, wanted), Optional.empty()));
    }

    private static void remove(Draft draft, PathState state) {
        if (state.path().equals(HostPath.ROOT)) {
            throw new HostFailure("refusing to remove /; is a variable in 'path' empty?");
        }
        state.status().ifPresent(status -> draft.add(new Remove(state.path(), status)));
    }
}
