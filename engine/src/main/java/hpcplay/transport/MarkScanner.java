package hpcplay.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.OutputStream;

/** Splits a stream into data and marks. A mark is a token, some words and a newline, and may start anywhere. */
final class MarkScanner extends OutputStream {
    interface Listener {
        void data(byte[] bytes, int offset, int length);

        void mark(String words);

        void closed();
    }

    private static final int MAX_WORDS_LENGTH = 100;

    private final byte[] token;
    private final Listener listener;
    private final StringBuilder words = new StringBuilder();
    private int matched;

    /** The token's first character must not occur again in it, so that a failed match needs no backtracking. */
    MarkScanner(String token, Listener listener) {
        this.token = token.getBytes(US_ASCII);
        this.listener = listener;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int next = offset;
        while (next < end) {
            if (matched == token.length) {
                readWords(bytes[next++]);
            } else if (bytes[next] == token[matched]) {
                matched++;
                next++;
            } else if (matched > 0) {
                listener.data(token, 0, matched);
                matched = 0;
            } else {
                int start = next;
                while (next < end && bytes[next] != token[0]) next++;
                listener.data(bytes, start, next - start);
            }
        }
    }

    @Override
    public void close() {
        listener.closed();
    }

    private void readWords(byte value) {
        if (value == '\n') {
            listener.mark(words.toString());
            words.setLength(0);
            matched = 0;
        } else if (words.length() < MAX_WORDS_LENGTH) {
            words.append((char) value);
        }
    }
}
