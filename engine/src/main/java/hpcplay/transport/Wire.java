package hpcplay.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.SocketFactory;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The bytes under an SSH connection: a socket, a tunnel or a command. jsch's timeouts work only on a socket, so we keep
 * the time here and end a silent wire by closing it, which frees whoever reads or writes.
 */
final class Wire implements Proxy {
    private final InputStream input;
    private final OutputStream output;
    private final Runnable closer;
    private final Supplier<String> complaints;
    private final AtomicBoolean heard = new AtomicBoolean();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Duration readLimit = Duration.ZERO;
    private volatile boolean timedOut;
    private volatile boolean dropped;
    private volatile boolean greeted;

    /**
     * @param closer ends the input, and never blocks
     * @param complaints what a proxy command has printed
     */
    Wire(InputStream input, OutputStream output, Runnable closer, Supplier<String> complaints) {
        this.input = new BufferedInputStream(new Watched(input), 16 << 10);
        this.output = output;
        this.closer = closer;
        this.complaints = complaints;
    }

    /** How long one read may wait; zero is for ever. Time spent on a question to the operator does not count. */
    void limitReads(Duration limit) {
        readLimit = limit;
    }

    /** Whether anything has arrived since this was last asked. */
    boolean heardSinceLastAsked() {
        return heard.getAndSet(false);
    }

    /** Whether an SSH server has spoken. One that turns us away may send a line of other text. */
    boolean greeted() {
        return greeted;
    }

    boolean timedOut() {
        return timedOut;
    }

    /** Whether the other end hung up. */
    boolean dropped() {
        return dropped;
    }

    boolean isClosed() {
        return closed.get();
    }

    String complaints() {
        return complaints.get();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) closer.run();
    }

    @Override
    public void connect(SocketFactory factory, String host, int port, int timeout) {}

    @Override
    public InputStream getInputStream() {
        return input;
    }

    @Override
    public OutputStream getOutputStream() {
        return output;
    }

    @Override
    public @Nullable Socket getSocket() {
        return null;
    }

    private void timeOut() {
        // The read may have begun just before the limit was lifted.
        if (readLimit.isZero()) return;
        timedOut = true;
        close();
    }

    private final class Watched extends BlockInput {
        private final InputStream source;

        Watched(InputStream source) {
            this.source = source;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            Future<?> alarm = readLimit.isZero() ? null : Background.after(readLimit, Wire.this::timeOut);
            int count = -1;
            try {
                count = source.read(bytes, offset, length);
                return count;
            } finally {
                if (alarm != null) alarm.cancel(false);
                if (count < 0) {
                    dropped = true;
                } else {
                    heard.set(true);
                    if (!greeted) greeted = new String(bytes, offset, count, ISO_8859_1).contains("SSH-");
                }
            }
        }
    }
}
