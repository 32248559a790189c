package hpcplay.host.file;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The changes to files that a dry run has predicted, kept as a file system keeps them: names, and inodes behind them.
 * Its paths hold no links. {@link PredictedFiles} lays it over the real host.
 */
public final class FileOverlay {
    /** No real device has this number. */
    private static final long PREDICTED_DEVICE = -1;

    /** Shared, because one overlay may lie on another. */
    private static final AtomicLong INODES_MADE = new AtomicLong();

    /** A file, directory or link that was made. */
    record Node(FileStatus status, Optional<Content> content, Optional<String> linkTarget) {}

    /** An empty value is a removal. Either way, all that really lies at and below the path is hidden. */
    private final Map<HostPath, Optional<Node>> names = new HashMap<>();

    private final Map<FileStatus.Inode, FileStatus> altered = new HashMap<>();

    public boolean isEmpty() {
        return names.isEmpty() && altered.isEmpty();
    }

    boolean hides(HostPath path) {
        for (int depth = path.depth(); depth > 0; depth--) {
            if (names.containsKey(path.prefix(depth))) return true;
        }
        return false;
    }

    Optional<Node> node(HostPath path) {
        return names.getOrDefault(path, Optional.empty());
    }

    Map<HostPath, FileStatus> madeBelow(HostPath directory) {
        Map<HostPath, FileStatus> made = new HashMap<>();
        names.forEach((path, node) -> {
            if (path.parent().isWithin(directory)) node.ifPresent(present -> made.put(path, present.status()));
        });
        return made;
    }

    FileStatus current(FileStatus status) {
        return altered.getOrDefault(status.inode(), status);
    }

    void put(HostPath path, Node node) {
        names.put(path, Optional.of(node));
    }

    void remove(HostPath path) {
        names.keySet().removeIf(name -> name.isWithin(path));
        names.put(path, Optional.empty());
    }

    void alter(FileStatus status) {
        altered.put(status.inode(), status);
    }

    FileStatus newStatus(FileStatus.Kind kind, Attributes attributes, long size) {
        FileStatus.Inode inode = new FileStatus.Inode(PREDICTED_DEVICE, INODES_MADE.incrementAndGet());
        return new FileStatus(kind, attributes, size, new FileStatus.Times(now(), now(), now()), inode, 1);
    }

    static double now() {
        return Instant.now().toEpochMilli() / 1000.0;
    }
}
