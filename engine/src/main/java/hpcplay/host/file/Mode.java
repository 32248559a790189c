package hpcplay.host.file;

/** A file's twelve permission bits. */
public record Mode(int bits) {
    public static final int ALL = 07777;
    public static final int SET_USER = 04000;
    public static final int SET_GROUP = 02000;
    public static final int STICKY = 01000;
    public static final int EXECUTE = 0111;

    public boolean hasAny(int mask) {
        return (bits & mask) != 0;
    }

    /** Content that only its owner may read counts as secret. */
    public boolean ownerOnly() {
        return !hasAny(0044);
    }

    /** What the kernel leaves of a file's mode when its owner or group changes. */
    Mode afterChown() {
        return new Mode(bits & ~(hasAny(0010) ? SET_USER | SET_GROUP : SET_USER));
    }

    /** For chmod and mkdir, which clear a directory's set-id bits only if given five digits. */
    public String exact() {
        return "0" + this;
    }

    @Override
    public String toString() {
        return Integer.toOctalString(010000 | bits).substring(1);
    }
}
