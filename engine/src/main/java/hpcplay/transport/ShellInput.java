package hpcplay.transport;

import hpcplay.value.LosslessText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A shell's standard input. A failed write is no error here: the shell's output shows how far it got. */
record ShellInput(OutputStream stdin) {
    private static final int CHUNK_SIZE = 64 << 10;

    void send(Shell text) {
        sendText(text.text());
    }

    void sendText(String text) {
        byte[] bytes = LosslessText.encode(text);
        write(bytes, bytes.length);
    }

    /** Sends exactly the payload's size, and says whether the shell was there to take it. */
    boolean stream(Payload payload) {
        byte[] chunk = new byte[CHUNK_SIZE];
        try (InputStream source = payload.open()) {
            for (long left = payload.size(); left > 0; left -= CHUNK_SIZE) {
                int length = (int) Math.min(left, CHUNK_SIZE);
                if (source.readNBytes(chunk, 0, length) < length) throw changedSize();
                if (!write(chunk, length)) return false;
            }
            if (source.read() >= 0) throw changedSize();
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    static IOException changedSize() {
        return new IOException("the content changed size while it was being sent");
    }

    private boolean write(byte[] bytes, int length) {
        try {
            stdin.write(bytes, 0, length);
            stdin.flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
