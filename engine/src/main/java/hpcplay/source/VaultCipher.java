package hpcplay.source;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The keys that one password and one salt give: AES-256 in counter mode over padded text, and HMAC-SHA-256. */
final class VaultCipher {
    private static final int ITERATIONS = 10_000;
    private static final int BLOCK = 16;
    private static final String HMAC = "HmacSHA256";

    private final byte[] cipherKey;
    private final byte[] macKey;
    private final byte[] counter;

    VaultCipher(byte[] password, byte[] salt) {
        Mac keyed = mac(password);
        this.cipherKey = derivedBlock(keyed, salt, 1);
        this.macKey = derivedBlock(keyed, salt, 2);
        this.counter = Arrays.copyOf(derivedBlock(keyed, salt, 3), BLOCK);
    }

    byte[] encrypt(byte[] plain) {
        int padding = BLOCK - plain.length % BLOCK;
        byte[] padded = Arrays.copyOf(plain, plain.length + padding);
        Arrays.fill(padded, plain.length, padded.length, (byte) padding);
        return apply(Cipher.ENCRYPT_MODE, padded);
    }

    /** For ciphertext whose signature has been checked. */
    byte[] decrypt(byte[] ciphertext) {
        byte[] padded = apply(Cipher.DECRYPT_MODE, ciphertext);
        return Arrays.copyOf(padded, Math.max(0, padded.length - Byte.toUnsignedInt(padded[padded.length - 1])));
    }

    byte[] signature(byte[] ciphertext) {
        return mac(macKey).doFinal(ciphertext);
    }

    private byte[] apply(int mode, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(mode, new SecretKeySpec(cipherKey, "AES"), new IvParameterSpec(counter));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One block of PBKDF2. The JDK's own takes characters, and a password file may hold any bytes. */
    private static byte[] derivedBlock(Mac keyed, byte[] salt, int number) {
        keyed.update(salt);
        byte[] round = keyed.doFinal(new byte[] {0, 0, 0, (byte) number});
        byte[] block = round.clone();
        for (int iteration = 1; iteration < ITERATIONS; iteration++) {
            round = keyed.doFinal(round);
            for (int i = 0; i < block.length; i++) block[i] ^= round[i];
        }
        return block;
    }

    private static Mac mac(byte[] key) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
