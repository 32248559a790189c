package hpcplay.transport;

import hpcplay.value.LosslessText;
import java.util.Optional;

/** How a request ended. */
public final class Reply {
    private static final int NO_SUCH_PROGRAM = 127;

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

    /** Whether the shell could not find a program. */
    public boolean lacksProgram() {
        return status == NO_SUCH_PROGRAM;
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

    /** The complaint, unless it succeeded. */
    public Optional<String> failure() {
        return succeeded() ? Optional.empty() : Optional.of(complaint());
    }
}
