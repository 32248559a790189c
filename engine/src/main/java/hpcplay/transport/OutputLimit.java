package hpcplay.transport;

/** How much is kept of a request's stdout, and as much of its stderr. The rest is dropped as it arrives. */
public record OutputLimit(int bytes, int lines) {
    public static final OutputLimit LARGEST = new OutputLimit(64 << 20, Integer.MAX_VALUE);

    private static final int FEWEST_BYTES = 256 << 10;

    /** A result holds both streams, each as text and as lines, in up to two bytes for each that was printed. */
    private static final int PARTS_OF_HEAP = 32;

    /** Even an empty line takes about twice this much memory as an item of a list. */
    private static final int BYTES_PER_LINE = 32;

    /** One host's share, where the results of this many hosts are in memory together. */
    public static OutputLimit among(int hosts) {
        long share = Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP / Math.max(1, hosts);
        int bytes = (int) Math.max(FEWEST_BYTES, Math.min(share, LARGEST.bytes));
        return new OutputLimit(bytes, bytes / BYTES_PER_LINE);
    }
}
