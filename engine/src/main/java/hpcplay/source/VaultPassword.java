package hpcplay.source;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A password with its vault id. Threads may share it. */
public final class VaultPassword {
    public static final String DEFAULT_ID = "default";

    private static final int SALT_BYTES = 32;

    private final String id;
    private final byte[] password;
    /** By salt. Deriving keys is slow on purpose, and every host uses the same values. */
    private final Map<String, VaultCipher> ciphers = new ConcurrentHashMap<>();

    /** The password is not empty. */
    public VaultPassword(String id, byte[] password) {
        this.id = id;
        this.password = password.clone();
    }

    public String id() {
        return id;
    }

    public VaultPassword withId(String other) {
        return new VaultPassword(other, password);
    }

    /** The text of an encrypted file. */
    public String encrypt(byte[] plain) {
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        VaultCipher cipher = new VaultCipher(password, salt);
        byte[] ciphertext = cipher.encrypt(plain);
        return new VaultEnvelope(id, salt, cipher.signature(ciphertext), ciphertext).text();
    }

    /** Empty if this is not the password, or the envelope was altered. */
    Optional<byte[]> decrypt(VaultEnvelope envelope) {
        VaultCipher cipher = ciphers.computeIfAbsent(
                HexFormat.of().formatHex(envelope.salt), salt -> new VaultCipher(password, envelope.salt));
        return MessageDigest.isEqual(cipher.signature(envelope.ciphertext), envelope.signature)
                ? Optional.of(cipher.decrypt(envelope.ciphertext))
                : Optional.empty();
    }
}
