package hpcplay.host.file;

import hpcplay.host.HostFailure;
import hpcplay.transport.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** A checksum that both coreutils and Java can compute. */
public enum Algorithm {
    MD5,
    SHA1,
    SHA224,
    SHA256,
    SHA384,
    SHA512;

    String program() {
        return name().toLowerCase(Locale.ROOT) + "sum";
    }

    public String digest(Payload payload) {
        try (InputStream bytes = payload.open()) {
            MessageDigest digest = MessageDigest.getInstance(name().replace("SHA", "SHA-"));
            bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new HostFailure("cannot read the source: " + e);
        }
    }
}
