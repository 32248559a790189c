package hpcplay.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** What is kept of one stream of one reply. */
final class Capture {
    private static final int BANNER_BYTES = 64 << 10;

    private final OutputLimit limit;
    private final boolean keepsTheEnd;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private int lines;
    private byte previous;
    private boolean cut;

    private Capture(OutputLimit limit, boolean keepsTheEnd) {
        this.limit = limit;
        this.keepsTheEnd = keepsTheEnd;
    }

    static Capture upTo(OutputLimit limit) {
        return new Capture(limit, false);
    }

    /** Of what start-up files print, the end matters: sudo's words come after it. */
    static Capture ofBanner() {
        return new Capture(OutputLimit.LARGEST, true);
    }

    void add(byte[] bytes, int offset, int length) {
        if (cut) return;
        if (keepsTheEnd && kept.size() > 2 * BANNER_BYTES) dropTheStart();
        int room = Math.min(length, limit.bytes() - kept.size());
        int taken = 0;
        while (taken < room && lines < limit.lines()) {
            byte next = bytes[offset + taken++];
            if (next == '\r' || (next == '\n' && previous != '\r')) lines++;
            previous = next;
        }
        kept.write(bytes, offset, taken);
        cut = taken < length;
    }

    private void dropTheStart() {
        byte[] all = kept.toByteArray();
        kept.reset();
        kept.write(all, all.length - BANNER_BYTES, BANNER_BYTES);
    }

    byte[] bytes() {
        return kept.toByteArray();
    }

    String text() {
        return kept.toString(UTF_8);
    }

    boolean cut() {
        return cut;
    }
}
