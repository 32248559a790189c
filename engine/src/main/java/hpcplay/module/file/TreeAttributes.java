package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives all that a directory holds the wanted attributes, for {@code recurse}. */
final class TreeAttributes {
    private final Draft draft;
    private final WantedAttributes wanted;
    private final boolean follow;
    private final Set<FileStatus.Inode> inodes = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();

    TreeAttributes(Draft draft, WantedAttributes wanted, boolean follow) {
        this.draft = draft;
        this.wanted = wanted;
        this.follow = follow;
    }

    /** Returns a warning for each link that a user has planted, which is left as it is. */
    List<String> setBelow(PathState directory) {
        // The changes name their files without the link, so they would not check it.
        Optional<String> planted = directory.via().flatMap(draft::observe);
        if (planted.isPresent()) throw new HostFailure(planted.get());
        descend(directory);
        return warnings;
    }

    private void descend(PathState directory) {
        List<PathQuery> queries = new ArrayList<>();
        inodes.add(directory.existing().inode());
        draft.observe(TreeListing.whole(directory.path())).forEach((path, status) -> {
            inodes.add(status.inode());
            if (status.kind() == Kind.LINK && follow) queries.add(PathQuery.status(path));
            else draft.adjust(path, status, wanted, directory.umask());
        });
        draft.prefetch(queries);
        List<PathState> links = queries.stream().map(draft::observe).toList();
        draft.prefetch(links.stream().flatMap(link -> wayOut(link).stream()).toList());
        links.forEach(this::setThrough);
    }

    /** A planted link keeps its owner too, or the next run would take it for one that root has made. */
    private void setThrough(PathState link) {
        Optional<String> planted = wayOut(link).flatMap(draft::observe);
        if (planted.isPresent()) {
            if (differs(link) || differs(link.followed())) warnings.add(planted.get());
            return;
        }
        PathState end = draft.observe(PathQuery.status(link.path())).followed();
        if (end.exists() && !end.is(Kind.LINK) && inodes.add(end.existing().inode())) {
            draft.adjust(end.reachedBy(Optional.empty()), wanted);
            if (end.is(Kind.DIRECTORY)) descend(end);
        }
        draft.adjust(link, wanted);
    }

    private boolean differs(PathState state) {
        return state.status()
                .filter(status -> !wanted.applyTo(status.attributes(), status.kind(), state.umask(), draft)
                        .equals(status.attributes()))
                .isPresent();
    }

    /** Empty for a link that stays within the tree. */
    private Optional<FollowedLink> wayOut(PathState link) {
        PathState end = link.followed();
        boolean within =
                end.status().filter(status -> inodes.contains(status.inode())).isPresent();
        return within ? Optional.empty() : end.via();
    }
}
