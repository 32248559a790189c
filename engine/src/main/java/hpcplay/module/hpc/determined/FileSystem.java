package hpcplay.module.hpc.determined;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A line of {@code df -PkT}. */
record FileSystem(String source, String type, long bytes, String mountPoint) {
    static final double GB = 1e9;
    static final double TB = 1e12;

    private static final Pattern LINE =
            Pattern.compile("(?m)^(.+?) +(\\S+) +(\\d{1,15}) +\\d+ +-?\\d+ +(?:\\d+%|-) +(/.*)$");
    /** Formatting takes about 2% of a disk. */
    private static final double USABLE = 0.97;

    static List<FileSystem> all(Answer df) {
        return LINE.matcher(df.text())
                .results()
                .map(line -> new FileSystem(
                        line.group(1), line.group(2), Long.parseLong(line.group(3)) * 1024, line.group(4)))
                .toList();
    }

    static Optional<FileSystem> first(Answer df) {
        return all(df).stream().findFirst();
    }

    /** The size of the disk that a file system of this size was made on. */
    static double nominal(long bytes) {
        return bytes / USABLE;
    }

    static boolean isRemote(String type) {
        return type.matches("nfs.*|lustre|gpfs|ceph|cifs|smb.*|beegfs|wekafs|panfs|glusterfs|9p|virtiofs|fuse\\..*");
    }

    /** Rounded down, so that a figure that falls short never reads as enough. */
    static String size(long bytes) {
        double unit = bytes >= TB ? TB : GB;
        return String.format(Locale.ROOT, "%.1f %s", Math.floor(bytes / unit * 10) / 10, bytes >= TB ? "TB" : "GB");
    }
}
