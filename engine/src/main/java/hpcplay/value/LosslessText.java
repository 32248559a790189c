package hpcplay.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Python's "surrogateescape": UTF-8 in which each invalid byte becomes a lone surrogate, and that byte again on the way
 * out. It lets a binary key pass through {@code slurp}, {@code b64decode} and {@code copy} unharmed.
 */
public final class LosslessText {
    private static final int ESCAPE_BASE = 0xDC00;
    // A pattern matches code points, so the low half of a real surrogate pair is not found.
    private static final Pattern ESCAPED_BYTE = Pattern.compile("[\\x{DC80}-\\x{DCFF}]");

    private LosslessText() {}

    public static String decode(byte[] bytes) {
        String plain = new String(bytes, UTF_8);
        if (plain.indexOf('\uFFFD') < 0) return plain;
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer input = ByteBuffer.wrap(bytes);
        CharBuffer output = CharBuffer.allocate(bytes.length);
        while (decoder.decode(input, output, true).isError()) {
            output.put((char) (ESCAPE_BASE | (input.get() & 0xFF)));
        }
        return output.flip().toString();
    }

    public static byte[] encode(String text) {
        byte[] plain = text.getBytes(UTF_8);
        // A lone surrogate has become a question mark, and would not come back.
        if (new String(plain, UTF_8).equals(text)) return plain;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        Matcher escaped = ESCAPED_BYTE.matcher(text);
        int done = 0;
        while (escaped.find()) {
            bytes.writeBytes(text.substring(done, escaped.start()).getBytes(UTF_8));
            bytes.write(text.charAt(escaped.start()) - ESCAPE_BASE);
            done = escaped.end();
        }
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
        return bytes.toByteArray();
    }
}
