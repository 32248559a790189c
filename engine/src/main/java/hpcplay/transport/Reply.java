package hpcplay.transport;

import hpcplay.value.LosslessText;

/** How a request ended. */
public final class Reply {
    private final int status;
    private final byte[] stdout;
    private final byte[] stderr;
    private final boolean cut;

    public Reply(int status, byte[] stdout, byte[] stderr, boolean cut) {
        this.status = status;
        this.stdout = stdout;
        this.stderr = stderr;
        this.cut = cut;
    }

    public int status() {
        return status;
    }

    public boolean succeeded() {
        return status == 0;
    }

    /** The bytes of both streams. */
    public int size() {
        return stdout.length + stderr.length;
    }

    public byte[] stdoutBytes() {
        return stdout.clone();
    }

    public String stdout() {
        return LosslessText.decode(stdout);
    }

    public String stderr() {
        return LosslessText.decode(stderr);
    }

    /** Whether output past the size limit was dropped. */
    public boolean cut() {
        return cut;
    }

    /** Why it failed, in the command's own words where it has any. */
    public String complaint() {
        String said = (stderr().isBlank() ? stdout() : stderr()).strip();
        return said.isEmpty() ? "exit status " + status : said;
    }
}
