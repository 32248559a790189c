package hpcplay.host.file;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.FileOverlay.Node;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.PathQuery.Detail;
import hpcplay.value.LosslessText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The host's files as they would be by now: the overlay on the real ones. One is made for each question or change. */
public final class PredictedFiles {
    /** Linux gives up after as many. */
    private static final int MOST_LINKS = 40;

    private final FileOverlay overlay;
    private final Host host;
    private final RealFiles real;

    public PredictedFiles(FileOverlay overlay, Host host) {
        this.overlay = overlay;
        this.host = host;
        this.real = new RealFiles(host);
    }

    public void write(PathState before, Content content, Attributes attributes) {
        Content kept = content.source() instanceof Content.OnHost file ? origin(file.path()) : content;
        FileStatus status = overlay.newStatus(Kind.FILE, attributes, kept.size());
        overlay.put(entry(before), new Node(status, Optional.of(kept), Optional.empty()));
    }

    public void makeDirectory(PathState before, Attributes attributes) {
        FileStatus status = overlay.newStatus(Kind.DIRECTORY, attributes, 0);
        overlay.put(entry(before), new Node(status, Optional.empty(), Optional.empty()));
    }

    public void makeLink(PathState before, String target, Attributes attributes) {
        FileStatus status = overlay.newStatus(Kind.LINK, attributes, LosslessText.encode(target).length);
        overlay.put(entry(before), new Node(status, Optional.empty(), Optional.of(target)));
    }

    public void makeHardLink(PathState before, HostPath source) {
        FileStatus file = status(entry(source)).orElseThrow();
        overlay.put(entry(before), new Node(file, Optional.of(origin(source)), Optional.empty()));
        overlay.alter(new FileStatus(
                file.kind(), file.attributes(), file.size(), file.times(), file.inode(), file.linkCount() + 1));
    }

    public void alter(FileStatus file, Attributes after, Optional<Timestamp> access, Optional<Timestamp> modification) {
        FileStatus.Times times = new FileStatus.Times(
                seconds(access, file.times().access()),
                seconds(modification, file.times().modification()),
                FileOverlay.now());
        overlay.alter(new FileStatus(file.kind(), after, file.size(), times, file.inode(), file.linkCount()));
    }

    public void remove(HostPath path) {
        overlay.remove(entry(path));
    }

    <T> T real(Observation<T> observation) {
        return host.observe(observation);
    }

    /** What would be at the path of which this is the real state. */
    PathState state(PathState seen, Detail detail) {
        real.learn(seen, detail);
        Surroundings.Creator creator = seen.surroundings().creator();
        HostPath entry = locate(seen.path(), false, detail).orElse(null);
        if (entry == null) return PathState.absent(seen.path(), surroundings(seen.path(), creator));
        Optional<PathState.Link> link = linkTarget(entry, detail).map(target -> {
            Optional<HostPath> end = locate(entry, true, detail);
            return new PathState.Link(
                    target, describe(end.orElse(seen.path()), end.orElse(entry), Optional.empty(), detail, creator));
        });
        return describe(seen.path(), entry, link, detail, creator);
    }

    SortedMap<HostPath, FileStatus> tree(HostPath directory, int levels) {
        HostPath root = end(directory);
        Map<HostPath, FileStatus> found = overlay.madeBelow(root);
        if (!overlay.hides(root)) {
            real(new TreeListing(root, levels)).forEach((path, status) -> {
                if (!overlay.hides(path)) found.put(path, status);
            });
        }
        SortedMap<HostPath, FileStatus> entries = new TreeMap<>();
        found.forEach((path, status) -> {
            if (path.depth() - root.depth() > levels) return;
            entries.put(directory.resolve(path.relativeTo(root)), overlay.current(status));
        });
        return entries;
    }

    /** Whether what is at the path, or behind it, is only predicted. */
    boolean isMade(HostPath path, boolean follow) {
        return overlay.hides(follow ? end(path) : entry(path));
    }

    /** Where a file's bytes come from: hpcplay, or a file that really is on the host. */
    Content origin(HostPath path) {
        HostPath file = end(path);
        return overlay.node(file)
                .flatMap(Node::content)
                .orElseGet(() -> real.state(file, Detail.CHECKSUM).readable());
    }

    private PathState describe(
            HostPath path, HostPath entry, Optional<PathState.Link> link, Detail detail, Surroundings.Creator creator) {
        Surroundings surroundings = surroundings(path, creator);
        Optional<FileStatus> status = status(entry);
        if (status.isEmpty()) return PathState.absent(path, surroundings);
        boolean untouched = !overlay.hides(entry) && status.equals(real.status(entry));
        Access access = untouched ? real.state(entry, detail).access() : Access.estimate(status.get(), creator);
        boolean secret = status.get().mode().ownerOnly();
        Optional<Content> content = content(path, entry, detail).map(found -> found.secretIf(secret));
        if (status.get().kind() == Kind.LINK) {
            access = link.map(present -> present.end().access()).orElse(Access.NONE);
        }
        return new PathState(path, status, content, link, access, surroundings);
    }

    private Optional<Content> content(HostPath path, HostPath entry, Detail detail) {
        if (detail == Detail.STATUS) return Optional.empty();
        Optional<Content> found = overlay.hides(entry)
                ? overlay.node(entry).flatMap(Node::content)
                : real.state(entry, detail).content();
        return found.map(content -> {
            if (detail == Detail.CHECKSUM && content.known()) {
                return new Content(new Content.OnHost(path), content.size(), content.checksum(), content.secret());
            }
            return content.source() instanceof Content.OnHost file
                    ? real.state(file.path(), detail).readable().secretIf(content.secret())
                    : content;
        });
    }

    private Surroundings surroundings(HostPath path, Surroundings.Creator creator) {
        HostPath nearest = path.parent();
        while (locate(nearest, false, Detail.STATUS).flatMap(this::status).isEmpty()) nearest = nearest.parent();
        Optional<HostPath> physical = locate(nearest, true, Detail.STATUS);
        Optional<FileStatus> directory = physical.flatMap(this::status).filter(found -> found.kind() == Kind.DIRECTORY);
        return new Surroundings(
                nearest, directory, directory.isPresent() && physical.equals(Optional.of(nearest)), creator);
    }

    private Optional<FileStatus> status(HostPath entry) {
        return (overlay.hides(entry) ? overlay.node(entry).map(Node::status) : real.status(entry))
                .map(overlay::current);
    }

    private Optional<String> linkTarget(HostPath entry, Detail detail) {
        return overlay.hides(entry) ? overlay.node(entry).flatMap(Node::linkTarget) : real.linkTarget(entry, detail);
    }

    private HostPath entry(PathState state) {
        return state.parentExists() && state.surroundings().direct() ? state.path() : entry(state.path());
    }

    private HostPath entry(HostPath path) {
        return end(path.parent()).resolve(path.name());
    }

    private HostPath end(HostPath path) {
        if (!overlay.hides(path)) real.state(path, Detail.STATUS);
        return locate(path, true, Detail.STATUS).orElse(path);
    }

    /** Resolves the links on the way to a path, as the kernel does. Empty if they form a loop. */
    private Optional<HostPath> locate(HostPath path, boolean followLast, Detail detail) {
        Deque<String> names = new ArrayDeque<>(path.names());
        HostPath reached = HostPath.ROOT;
        for (int links = 0; !names.isEmpty(); ) {
            String name = names.removeFirst();
            HostPath next = name.equals("..") ? reached.parent() : reached.resolve(name);
            boolean follow = followLast || !names.isEmpty();
            Optional<String> target = follow ? linkTarget(next, detail) : Optional.empty();
            if (target.isEmpty()) {
                reached = next;
                continue;
            }
            if (++links > MOST_LINKS) return Optional.empty();
            Deque<String> ahead = new ArrayDeque<>(HostPath.of(target.get()).names());
            ahead.descendingIterator().forEachRemaining(names::addFirst);
            if (target.get().startsWith("/")) reached = HostPath.ROOT;
        }
        return Optional.of(reached);
    }

    private static double seconds(Optional<Timestamp> wanted, double present) {
        return wanted.map(time -> time.seconds().map(Long::doubleValue).orElseGet(FileOverlay::now))
                .orElse(present);
    }
}
