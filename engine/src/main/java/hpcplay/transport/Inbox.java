package hpcplay.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A pipe whose writer never blocks, so that one slow tunnel cannot stall a shared bastion. The window of the SSH
 * connection inside it bounds what it holds.
 */
final class Inbox extends BlockInput {
    private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private boolean ended;

    OutputStream slot() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (length > 0) chunks.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
            }

            @Override
            public void close() {
                end();
            }
        };
    }

    /** The reader comes to the end after what was written so far. */
    void end() {
        chunks.add(ByteBuffer.allocate(0));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (!ended && !chunk.hasRemaining()) {
            try {
                chunk = chunks.take();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            ended = !chunk.hasRemaining();
        }
        if (ended) return -1;
        int count = Math.min(length, chunk.remaining());
        chunk.get(bytes, offset, count);
        return count;
    }
}
