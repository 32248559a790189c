package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.LosslessText;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

/** Base64, hashes and UUIDs. Bytes that are not UTF-8 pass through text unharmed. */
final class EncodingFilters {
    private static final String ANSIBLE_NAMESPACE = "361E6D51-FAEC-444A-9079-341386DA8E2E";

    private EncodingFilters() {}

    static void addTo(Library filters) {
        filters.add("b64encode", "encoding urlsafe", EncodingFilters::encode);
        filters.add("b64decode", "encoding urlsafe", EncodingFilters::decode);
        filters.add("hash", "hashtype", call -> hash(call.text("hashtype", "sha1"), call));
        filters.add("checksum sha1", call -> hash("sha1", call));
        filters.add("md5", call -> hash("md5", call));
        filters.add("to_uuid", "namespace", EncodingFilters::uuid);
        filters.add("password_hash", "hashtype salt salt_size rounds ident", EncodingFilters::passwordHash);
    }

    private static String passwordHash(Call call) {
        // Read first, so that an error knows whether a secret is involved.
        String password = call.text();
        PasswordScheme scheme = PasswordScheme.named(call.text("hashtype", "sha512"));
        String salt = call.option("salt")
                .filter(call::truth)
                .map(call::str)
                .orElseGet(() -> scheme.randomSalt(call.integer("salt_size", 0)));
        return scheme.hash(password, salt, call.integer("rounds", 0), call.text("ident", ""));
    }

    static byte[] digest(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm.replace('_', '-')).digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new Problem("unknown hash '" + algorithm + "'; use md5, sha1, sha256 or sha512");
        }
    }

    private static String hash(String algorithm, Call call) {
        return HexFormat.of().formatHex(digest(algorithm, LosslessText.encode(call.str())));
    }

    private static String encode(Call call) {
        byte[] bytes = otherCharset(call).map(call.str()::getBytes).orElseGet(() -> LosslessText.encode(call.str()));
        return (call.flag("urlsafe", false) ? Base64.getUrlEncoder() : Base64.getEncoder()).encodeToString(bytes);
    }

    private static String decode(Call call) {
        byte[] bytes =
                (call.flag("urlsafe", false) ? Base64.getUrlDecoder() : Base64.getMimeDecoder()).decode(call.str());
        return otherCharset(call)
                .map(charset -> new String(bytes, charset))
                .orElseGet(() -> LosslessText.decode(bytes));
    }

    private static Optional<Charset> otherCharset(Call call) {
        // Python writes utf-16-le and latin-1 where Java has utf-16le and latin1.
        String name = call.text("encoding", "utf-8").replaceFirst("-(?=[lb]e$|1$)(?<!\\d{4}-)", "");
        if (!Charset.isSupported(name)) throw new Problem("unknown encoding '" + name + "'");
        return Optional.of(Charset.forName(name)).filter(charset -> !charset.equals(StandardCharsets.UTF_8));
    }

    /** A version 5 UUID, which the JDK cannot make. */
    private static String uuid(Call call) {
        UUID namespace = UUID.fromString(call.text("namespace", ANSIBLE_NAMESPACE));
        byte[] name = LosslessText.encode(call.str());
        ByteBuffer input = ByteBuffer.allocate(16 + name.length)
                .putLong(namespace.getMostSignificantBits())
                .putLong(namespace.getLeastSignificantBits())
                .put(name);
        ByteBuffer hash = ByteBuffer.wrap(digest("sha1", input.array()));
        return new UUID((hash.getLong() & ~0xF000L) | 0x5000L, (hash.getLong() << 2 >>> 2) | Long.MIN_VALUE).toString();
    }
}
