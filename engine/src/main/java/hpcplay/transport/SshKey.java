package hpcplay.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;

/** A public key or certificate, as the second field of a {@code .pub} file has it. */
record SshKey(String base64) {
    /** Throws {@link IllegalArgumentException} unless the text is a key. */
    SshKey {
        readField(ByteBuffer.wrap(Base64.getDecoder().decode(base64)));
    }

    static SshKey of(byte[] blob) {
        return new SshKey(Base64.getEncoder().encodeToString(blob));
    }

    /** Reads one length-prefixed field of SSH's wire format. */
    static byte[] readField(ByteBuffer fields) {
        int length = fields.remaining() < Integer.BYTES ? -1 : fields.getInt();
        if (length < 0 || length > fields.remaining()) throw new IllegalArgumentException("it is not an SSH key");
        byte[] field = new byte[length];
        fields.get(field);
        return field;
    }

    byte[] blob() {
        return Base64.getDecoder().decode(base64);
    }

    String type() {
        return new String(readField(ByteBuffer.wrap(blob())), ISO_8859_1);
    }

    /** Whether this is a certificate for the key. */
    boolean certifies(SshKey key) {
        // A certificate is its type, a nonce, and then what follows the type in the key.
        ByteBuffer certificate = ByteBuffer.wrap(blob());
        ByteBuffer plain = ByteBuffer.wrap(key.blob());
        readField(certificate);
        readField(certificate);
        readField(plain);
        return certificate.mismatch(plain) == plain.remaining();
    }

    String fingerprint() {
        return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(DigestUtils.sha256(blob()));
    }
}
