package hpcplay.module.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;

/** A role's password, or its hash, against what pg_authid holds. An empty one stands for none. */
record PostgresqlPassword(String role, String given) {
    private static final Pattern MD5 = Pattern.compile("md5[0-9a-f]{32}");
    private static final Pattern SCRAM =
            Pattern.compile("SCRAM-SHA-256\\$([1-9]\\d{0,8}):([\\w+/]+=*)\\$[\\w+/]+=*:[\\w+/]+=*");
    private static final int ROUNDS = 4096;
    private static final SecureRandom RANDOM = new SecureRandom();

    boolean matches(String stored) {
        if (given.equals(stored)) return true;
        if (given.isEmpty() || isHash()) return false;
        if (MD5.matcher(stored).matches()) return stored.equals("md5" + DigestUtils.md5Hex(given + role));
        Matcher scram = SCRAM.matcher(stored);
        if (!scram.matches()) return false;
        byte[] salt = Base64.getDecoder().decode(scram.group(2));
        int rounds = Integer.parseInt(scram.group(1));
        // The server hashes the prepared form, unless that has a character which SASLprep forbids.
        return Stream.of(given, prepared())
                .distinct()
                .anyMatch(form -> verifier(form, salt, rounds).equals(stored));
    }

    /** Hashed here, so that the server's log cannot get it, unless only the server knows which form to hash. */
    String forServer() {
        if (given.isEmpty() || isHash() || !prepared().equals(given)) return given;
        byte[] salt = new byte[16];
        RANDOM.nextBytes(salt);
        return verifier(given, salt, ROUNDS);
    }

    @Override
    public String toString() {
        return "the password of " + role;
    }

    private boolean isHash() {
        return MD5.matcher(given).matches() || SCRAM.matcher(given).matches();
    }

    /** The mapping and normalisation of RFC 4013. */
    private String prepared() {
        String mapped = given.replaceAll("[\\p{Zs}\\u200B]", " ")
                .replaceAll("[\\u00AD\\u034F\\u1806\\u180B-\\u180D\\u200C\\u200D\\u2060\\uFE00-\\uFE0F\\uFEFF]", "");
        return Normalizer.normalize(mapped, Normalizer.Form.NFKC);
    }

    /** As in RFC 5803. */
    private static String verifier(String password, byte[] salt, int rounds) {
        try {
            byte[] salted = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, rounds, 256))
                    .getEncoded();
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(salted, "HmacSHA256"));
            byte[] storedKey = DigestUtils.sha256(mac.doFinal("Client Key".getBytes(UTF_8)));
            byte[] serverKey = mac.doFinal("Server Key".getBytes(UTF_8));
            Base64.Encoder base64 = Base64.getEncoder();
            return "SCRAM-SHA-256$" + rounds + ":" + base64.encodeToString(salt) + "$"
                    + base64.encodeToString(storedKey) + ":" + base64.encodeToString(serverKey);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
