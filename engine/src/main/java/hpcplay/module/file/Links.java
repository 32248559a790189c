package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.MakeLink;
import hpcplay.host.Remove;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import java.util.List;
import java.util.Optional;

/** Plans links. Without {@code force}, a link needs its target and replaces only another symbolic link. */
record Links(Draft draft, boolean force) {
    static void prefetch(Draft draft, HostPath link, String target) {
        draft.prefetch(List.of(PathQuery.status(link), targetQuery(link, target)));
    }

    /** Without a target, the link that is there stays. */
    void symbolic(PathState state, Optional<String> wantedTarget) {
        if (wantedTarget.isEmpty() && state.is(Kind.LINK)) return;
        String target = wantedTarget
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new HostFailure("a new link needs 'src'"));
        if (!force
                && !draft.observe(targetQuery(state.path(), target)).followed().exists()) {
            throw HostFailure.missing(
                    "the link's target " + target + " does not exist; 'force: true' makes the link anyway");
        }
        if (state.link().filter(link -> link.target().equals(target)).isPresent()) return;
        if (state.exists() && !state.is(Kind.LINK)) {
            refuseOwnTarget(
                    state, draft.observe(targetQuery(state.path(), target)).followed());
            requireForce(state);
        }
        Draft.requireParent(state);
        if (state.is(Kind.DIRECTORY)) removeEmpty(state);
        draft.add(new MakeLink(draft.observe(PathQuery.status(state.path())), target, true));
    }

    /** Returns the link's path, which is inside the given one if that is a directory. */
    HostPath hard(PathState given, String written) {
        HostPath target = HostPath.written(written, draft);
        PathState source = draft.observe(PathQuery.status(target)).followed();
        FileStatus file = source.existing();
        if (!source.is(Kind.FILE)) throw new HostFailure(target + " is a " + file.kind() + ", not a file");
        PathState state = given.followed().is(Kind.DIRECTORY)
                ? draft.observe(PathQuery.status(given.path().resolve(target.name())))
                : given;
        if (state.status().filter(old -> old.inode().equals(file.inode())).isPresent()) return state.path();
        if (state.is(Kind.DIRECTORY)) throw new HostFailure(state.path() + " is a directory; remove it first");
        if (state.exists()) requireForce(state);
        Draft.requireParent(state);
        draft.add(new MakeLink(state.reachedBy(source.via()), source.path().toString(), false));
        return state.path();
    }

    private static PathQuery targetQuery(HostPath link, String target) {
        return PathQuery.status(link.parent().resolve(target));
    }

    private static void refuseOwnTarget(PathState state, PathState target) {
        boolean sameFile =
                target.status().map(FileStatus::inode).equals(state.status().map(FileStatus::inode));
        if (sameFile && target.path().name().equals(state.path().name())) {
            throw new HostFailure(
                    "the link would replace " + state.path() + ", its own target; are 'src' and 'dest' swapped?");
        }
    }

    private void requireForce(PathState state) {
        if (force) return;
        throw new HostFailure(state.path() + " already exists as a "
                + state.existing().kind() + "; 'force: true' replaces it with the link");
    }

    private void removeEmpty(PathState directory) {
        if (!draft.observe(new TreeListing(directory.path(), 1)).isEmpty()) {
            throw new HostFailure(directory.path() + " is a directory that is not empty; remove it first");
        }
        draft.add(new Remove(directory.path(), directory.existing()));
    }
}
