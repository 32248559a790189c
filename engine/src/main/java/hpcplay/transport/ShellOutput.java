package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.LOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * What one shell prints, gathered into replies. Writing to it never blocks, because the writer is the thread that
 * serves the whole SSH connection.
 */
final class ShellOutput {
    static final int STREAM_LIMIT = 64 << 20;

    /** A reply, and whether the shell has given up after it and will run nothing more. */
    record Ending(Reply reply, boolean last) {}

    private record Frame(ByteArrayOutputStream bytes, boolean cut, List<String> words) {}

    private final Stream stdout = new Stream();
    private final Stream stderr = new Stream();
    private final MarkScanner stdoutScanner;
    private final MarkScanner stderrScanner;
    private int nudges;
    private long replies;
    private boolean ended;

    ShellOutput(String token) {
        stdoutScanner = new MarkScanner(token, stdout);
        stderrScanner = new MarkScanner(token, stderr);
    }

    OutputStream stdout() {
        return stdoutScanner;
    }

    OutputStream stderr() {
        return stderrScanner;
    }

    /** Nothing more will come. */
    synchronized void end() {
        ended = true;
        notifyAll();
    }

    synchronized boolean ended() {
        return ended;
    }

    /** How many replies have arrived, taken or not. */
    synchronized long replyCount() {
        return replies + Math.min(stdout.frames.size(), stderr.frames.size());
    }

    /** Waits for the next reply. It is empty if the shell ended first. */
    synchronized Optional<Ending> nextReply() {
        if (!await(() -> !stdout.frames.isEmpty() && !stderr.frames.isEmpty())) return Optional.empty();
        Frame out = stdout.frames.remove();
        Frame err = stderr.frames.remove();
        replies++;
        Reply reply = new Reply(
                Integer.parseInt(out.words.get(0)),
                out.bytes.toByteArray(),
                err.bytes.toByteArray(),
                out.cut || err.cut);
        return Optional.of(new Ending(reply, out.words.contains(Protocol.LAST)));
    }

    /** Waits until the shell asks for input. It is false if the shell ended, or gave up, first. */
    synchronized boolean nextNudge() {
        await(() -> nudges > 0 || stdout.gaveUp);
        if (nudges == 0) return false;
        nudges--;
        return true;
    }

    /** Waits until the condition, which may look at the unframed text, holds. It is false if the shell ended first. */
    synchronized boolean await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                if (ended) return false;
                wait();
            }
            return true;
        } catch (InterruptedException e) {
            throw Background.interrupted(LOST);
        }
    }

    synchronized String unframedStdout() {
        return stdout.pending.toString(UTF_8);
    }

    synchronized String unframedStderr() {
        return stderr.pending.toString(UTF_8);
    }

    private final class Stream implements MarkScanner.Listener {
        private final Deque<Frame> frames = new ArrayDeque<>();
        private ByteArrayOutputStream pending = new ByteArrayOutputStream();
        private boolean cut;
        private boolean gaveUp;

        @Override
        public void data(byte[] bytes, int offset, int length) {
            synchronized (ShellOutput.this) {
                if (ended) return;
                int kept = Math.min(length, STREAM_LIMIT - pending.size());
                pending.write(bytes, offset, kept);
                cut |= kept < length;
                // Only the dialogue with sudo, before the first reply, waits for unframed text.
                if (replies == 0) ShellOutput.this.notifyAll();
            }
        }

        /** jsch closes stdout at the channel's end, and sshd sends that after the last of stderr. */
        @Override
        public void closed() {
            end();
        }

        @Override
        public void mark(String words) {
            synchronized (ShellOutput.this) {
                if (words.equals(Protocol.NUDGE)) {
                    nudges++;
                } else {
                    frames.add(new Frame(pending, cut, List.of(words.split(" "))));
                    gaveUp |= words.endsWith(Protocol.LAST);
                    pending = new ByteArrayOutputStream();
                    cut = false;
                }
                ShellOutput.this.notifyAll();
            }
        }
    }
}
