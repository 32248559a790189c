package hpcplay.module.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.module.api.Parameter;
import hpcplay.value.LosslessText;
import hpcplay.value.PythonText;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;

/**
 * A text encoding under one of Python's names.
 *
 * @param marked whether a file starts with a byte order mark
 */
record Encoding(String name, Charset charset, boolean marked) {
    static final Encoding USUAL = new Encoding("utf-8", UTF_8, false);
    private static final String MARK = "\uFEFF";

    static Parameter<Encoding> parameter(String name, String help) {
        return Parameter.of(name, help, "an encoding, such as utf-8 or latin-1", value -> named(PythonText.str(value)))
                .orElse(USUAL);
    }

    private static Optional<Encoding> named(String written) {
        if (written.isEmpty()) return Optional.of(USUAL);
        String name = written.toLowerCase(Locale.ROOT)
                .replace('_', '-')
                .replaceFirst("^utf-?(16|32)-?", "utf-$1")
                .replaceFirst("^latin-", "latin")
                .replaceFirst("^iso-?8859-?", "iso-8859-");
        if (name.equals("utf-8-sig")) return Optional.of(new Encoding(written, UTF_8, true));
        boolean marked = name.matches("utf-(16|32)");
        return Optional.of(marked ? name + "le" : name)
                .filter(known -> known.matches("[a-z0-9][-a-z0-9]*") && Charset.isSupported(known))
                .map(Charset::forName)
                .filter(Charset::canEncode)
                .map(charset -> new Encoding(written, charset, marked));
    }

    /** As UTF-8, any bytes are text. */
    String decode(Content content, Object file) {
        if (isLossless()) return content.text();
        Charset reader = marked && !charset.equals(UTF_8) ? byMark(content) : charset;
        try {
            String text =
                    reader.newDecoder().decode(ByteBuffer.wrap(content.bytes())).toString();
            return marked && text.startsWith(MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new HostFailure(file + " is not text in the encoding " + name + "; name the one that it has");
        }
    }

    byte[] encode(String text) {
        if (isLossless()) return LosslessText.encode(text);
        try {
            ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(marked ? MARK + text : text));
            byte[] encoded = new byte[bytes.remaining()];
            bytes.get(encoded);
            return encoded;
        } catch (CharacterCodingException e) {
            throw new HostFailure("the text has a character that " + name + " cannot hold; choose another encoding");
        }
    }

    private boolean isLossless() {
        return charset.equals(UTF_8) && !marked;
    }

    /** Without a mark, the order is little-endian. */
    private Charset byMark(Content content) {
        Charset bigEndian = Charset.forName(charset.name().replace("LE", "BE"));
        return new String(content.bytes(), bigEndian).startsWith(MARK) ? bigEndian : charset;
    }

    @Override
    public String toString() {
        return name;
    }
}
