package hpcplay.host.file;

import hpcplay.transport.Shell;
import java.util.NoSuchElementException;
import java.util.Optional;

/** What {@code lstat} tells of a file. Times are seconds since 1970. */
public record FileStatus(Kind kind, Attributes attributes, long size, Times times, Inode inode, long linkCount) {
    /** Sets {@code $format} for {@code stat --printf}. Asking for a label is an error where SELinux is off. */
    static final Shell FORMAT = Shell.script("""
            export LC_ALL=C
            format='%f:%u:%U:%g:%G:%s:%.9X:%.9Y:%.9Z:%d:%i:%h:'
            [ ! -e /sys/fs/selinux/enforce ] || format=$format%C""");

    public enum Kind {
        FILE(8, "file"),
        DIRECTORY(4, "directory"),
        LINK(10, "link"),
        FIFO(1, "named pipe"),
        CHARACTER_DEVICE(2, "character device"),
        BLOCK_DEVICE(6, "block device"),
        SOCKET(12, "socket");

        private final int code;
        private final String noun;

        Kind(int code, String noun) {
            this.code = code;
            this.noun = noun;
        }

        private static Kind of(int code) {
            for (Kind kind : values()) {
                if (kind.code == code) return kind;
            }
            throw new NoSuchElementException();
        }

        @Override
        public String toString() {
            return noun;
        }
    }

    public record Times(double access, double modification, double change) {}

    /** What hard links to one file share. */
    public record Inode(long device, long number) {}

    static FileStatus parse(String line) {
        String[] parts = line.split(":", -1);
        int rawMode = Integer.parseInt(parts[0], 16);
        // The label is user:role:type:level, from part 12 on.
        Optional<String> selinuxType = parts.length > 14 ? Optional.of(parts[14]) : Optional.empty();
        return new FileStatus(
                Kind.of(rawMode >> 12),
                new Attributes(
                        Principal.observed(parts[1], parts[2]),
                        Principal.observed(parts[3], parts[4]),
                        new Mode(rawMode & Mode.ALL),
                        selinuxType),
                Long.parseLong(parts[5]),
                new Times(seconds(parts[6]), seconds(parts[7]), seconds(parts[8])),
                new Inode(Long.parseUnsignedLong(parts[9]), Long.parseUnsignedLong(parts[10])),
                Long.parseLong(parts[11]));
    }

    /** Worked out as Python does. Double.parseDouble is slow for this many digits. */
    private static double seconds(String text) {
        int point = text.indexOf('.');
        if (text.startsWith("-") || point != text.length() - 10) return Double.parseDouble(text);
        return Long.parseLong(text, 0, point, 10) + Integer.parseInt(text, point + 1, text.length(), 10) * 1e-9;
    }

    public Mode mode() {
        return attributes.mode();
    }
}
