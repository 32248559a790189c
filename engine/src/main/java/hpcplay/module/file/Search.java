package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Access;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Inode;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lists what is below a directory for {@code find}, and goes on past the directories that it may not read. */
final class Search {
    private final Host host;
    private final boolean follow;
    private final SortedMap<HostPath, FileStatus> found = new TreeMap<>();
    private final Map<String, String> closed = new LinkedHashMap<>();

    Search(Host host, boolean follow, TreeListing start) {
        this.host = host;
        this.follow = follow;
        enter(start, Set.of());
    }

    SortedMap<HostPath, FileStatus> found() {
        return found;
    }

    /** The directories that could not be read, each with the reason. */
    Map<String, String> closed() {
        return closed;
    }

    /** A link to a directory that was entered on the way here would lead round in a circle. */
    private void enter(TreeListing listing, Set<Inode> onTheWay) {
        PathState directory =
                host.observe(PathQuery.status(listing.directory())).followed();
        Set<Inode> way = new HashSet<>(onTheWay);
        if (!directory.is(Kind.DIRECTORY) || !way.add(directory.existing().inode())) return;
        Access access = directory.access();
        if (!access.read() || !access.execute()) {
            closed.put(listing.directory().toString(), "Permission denied");
            return;
        }
        try {
            take(listing, host.observe(listing), way);
        } catch (HostFailure somewhereBelow) {
            if (listing.levels() == 1) throw somewhereBelow;
            // A whole tree takes one question, which fails as a whole. So only now is it taken apart.
            Map<HostPath, FileStatus> entries = host.observe(new TreeListing(listing.directory(), 1));
            take(listing, entries, way);
            enterAll(listing, entries, Kind.DIRECTORY, way);
        }
    }

    private void take(TreeListing listing, Map<HostPath, FileStatus> entries, Set<Inode> way) {
        found.putAll(entries);
        if (follow) enterAll(listing, entries, Kind.LINK, way);
    }

    private void enterAll(TreeListing above, Map<HostPath, FileStatus> entries, Kind kind, Set<Inode> way) {
        List<TreeListing> listings = entries.entrySet().stream()
                .filter(entry -> entry.getValue().kind() == kind)
                .map(Map.Entry::getKey)
                .map(path -> new TreeListing(
                        path, above.levels() - (path.depth() - above.directory().depth())))
                .filter(listing -> listing.levels() > 0)
                .toList();
        host.prefetch(listings.stream()
                .map(listing -> PathQuery.status(listing.directory()))
                .toList());
        listings.forEach(listing -> enter(listing, way));
    }
}
