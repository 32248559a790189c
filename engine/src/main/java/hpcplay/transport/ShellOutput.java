package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.LOST;

import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/**
 * What one shell prints, gathered into replies. Writing to it never blocks, because the writer is the thread that
 * serves the whole SSH connection. It holds only what was asked for, whatever the host sends.
 */
final class ShellOutput {
    private static final Pattern VERDICT = Pattern.compile("\\d{1,9}( \\+\\d{1,9}| " + Protocol.LAST + ")?");

    /** A reply, how many processes began meanwhile, and whether the shell has given up and will run nothing more. */
    record Ending(Reply reply, int processes, boolean last) {}

    /** Why the shell is of no more use, where its marks tell. */
    enum Breach {
        /** It sent a mark that the protocol does not have, or one that nothing asked for. */
        NONSENSE,
        /** Its account has joined a group since it started. It did not run the request that is next. */
        STALE_GROUPS
    }

    private record Frame(Capture output, String words) {}

    private final Stream stdout = new Stream();
    private final Stream stderr = new Stream();
    private final MarkScanner stdoutScanner;
    private final MarkScanner stderrScanner;
    private Optional<Breach> breach = Optional.empty();
    private long nudges;
    private long replies;
    private boolean ended;

    /** The first reply is that of the set-up, and is expected from the start. */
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

    /** Makes room for one more reply. */
    synchronized void expect(OutputLimit limit) {
        stdout.expected.add(Capture.upTo(limit));
        stderr.expected.add(Capture.upTo(limit));
    }

    /** Nothing more will come. */
    synchronized void end() {
        ended = true;
        notifyAll();
    }

    synchronized boolean ended() {
        return ended;
    }

    synchronized boolean shows(Breach kind) {
        return breach.equals(Optional.of(kind));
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
        if (out.words.equals(Protocol.STALE)) return endWith(Breach.STALE_GROUPS);
        List<String> words = List.of(out.words.split(" "));
        Reply reply = new Reply(
                Integer.parseInt(words.get(0)),
                out.output.bytes(),
                err.output.bytes(),
                out.output.cut() || err.output.cut());
        int processes = words.size() > 1 && words.get(1).startsWith("+") ? Integer.parseInt(words.get(1)) : 0;
        return Optional.of(new Ending(reply, processes, words.contains(Protocol.LAST)));
    }

    private Optional<Ending> endWith(Breach kind) {
        breach = Optional.of(kind);
        end();
        return Optional.empty();
    }

    /** Waits until the shell asks for input. It is false if the shell ended, or gave up, first. */
    synchronized boolean nextNudge() {
        await(() -> nudges > 0 || stdout.gaveUp || stdout.expected.isEmpty());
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
        return stdout.unframed();
    }

    synchronized String unframedStderr() {
        return stderr.unframed();
    }

    private final class Stream implements MarkScanner.Listener {
        private final Deque<Frame> frames = new ArrayDeque<>();
        private final Deque<Capture> expected = new ArrayDeque<>(List.of(Capture.ofBanner()));
        private boolean gaveUp;

        String unframed() {
            return expected.isEmpty() ? "" : expected.getFirst().text();
        }

        @Override
        public void data(byte[] bytes, int offset, int length) {
            synchronized (ShellOutput.this) {
                if (ended || expected.isEmpty()) return;
                expected.getFirst().add(bytes, offset, length);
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
                if (ended) return;
                if (expected.isEmpty() || !belongsHere(words)) {
                    endWith(Breach.NONSENSE);
                } else if (words.equals(Protocol.NUDGE)) {
                    nudges++;
                } else {
                    frames.add(new Frame(expected.remove(), words));
                    gaveUp |= words.endsWith(Protocol.LAST) || words.equals(Protocol.STALE);
                }
                ShellOutput.this.notifyAll();
            }
        }

        private boolean belongsHere(String words) {
            if (this == stderr) return words.isEmpty();
            return words.equals(Protocol.NUDGE)
                    || words.equals(Protocol.STALE)
                    || VERDICT.matcher(words).matches();
        }
    }
}
