package hpcplay.template.builtin;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.Radix64Encoder;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Problem;
import hpcplay.value.LosslessText;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.Md5Crypt;
import org.apache.commons.codec.digest.Sha2Crypt;

/** The password hashes of crypt(3), with the defaults that Ansible takes from passlib. */
public enum PasswordScheme {
    MD5(8, 0),
    SHA256(16, 535_000),
    SHA512(16, 656_000),
    BCRYPT(22, 12);

    private static final String SALT_CHARACTERS = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    /** The rounds that a SHA hash does not name. */
    private static final int IMPLIED_ROUNDS = 5000;

    private static final int MAX_ROUNDS = 1_000_000;
    private static final int MAX_BCRYPT_COST = 18;
    private static final int MAX_PASSWORD_BYTES = 4096;
    private static final int BCRYPT_PASSWORD_BYTES = 72;
    private static final int MAX_REMEMBERED = 10_000;

    // A hash is slow by design, and every host of a play asks for the same ones.
    private static final Map<List<Object>, String> REMEMBERED = new ConcurrentHashMap<>();

    private final int saltSize;
    private final int defaultRounds;

    PasswordScheme(int saltSize, int defaultRounds) {
        this.saltSize = saltSize;
        this.defaultRounds = defaultRounds;
    }

    public static PasswordScheme named(String name) {
        return switch (name) {
            case "md5", "md5_crypt" -> MD5;
            case "sha256", "sha256_crypt" -> SHA256;
            case "sha512", "sha512_crypt" -> SHA512;
            case "blowfish", "bcrypt" -> BCRYPT;
            default -> throw new Problem("unknown password hash '" + name + "'; use sha512, sha256, md5 or bcrypt");
        };
    }

    /** A size of 0 stands for the scheme's longest. */
    public String randomSalt(int size) {
        Chance.take();
        if (size < 0 || size > saltSize) throw new Problem("salt_size must be from 1 to " + saltSize);
        return new SecureRandom()
                .ints(size == 0 ? saltSize : size, 0, SALT_CHARACTERS.length())
                .mapToObj(index -> SALT_CHARACTERS.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    /** No rounds and an empty ident stand for the defaults. Only bcrypt has an ident, and MD5 has no rounds. */
    public String hash(String password, String salt, int rounds, String ident) {
        if (!salt.matches("[./A-Za-z0-9]{" + (this == BCRYPT ? saltSize : 1) + "," + saltSize + "}")) {
            throw new Problem("the salt must be " + (this == BCRYPT ? "exactly " : "at most ") + saltSize
                    + " letters, digits, dots and slashes");
        }
        byte[] bytes = LosslessText.encode(password);
        if (bytes.length > MAX_PASSWORD_BYTES || password.indexOf('\0') >= 0)
            throw new Problem("a password has at most " + MAX_PASSWORD_BYTES + " bytes, and no NUL");
        if (REMEMBERED.size() > MAX_REMEMBERED) REMEMBERED.clear();
        return REMEMBERED.computeIfAbsent(
                List.of(this, password, salt, rounds, ident),
                key -> compute(bytes, salt, rounds == 0 ? defaultRounds : rounds, ident));
    }

    private String compute(byte[] password, String salt, int rounds, String ident) {
        return switch (this) {
            case MD5 -> Md5Crypt.md5Crypt(password, "$1$" + salt);
            case SHA256 -> Sha2Crypt.sha256Crypt(password, "$5$" + shaRounds(rounds) + salt);
            case SHA512 -> Sha2Crypt.sha512Crypt(password, "$6$" + shaRounds(rounds) + salt);
            case BCRYPT -> bcrypt(password, salt, rounds, ident);
        };
    }

    private static String shaRounds(int rounds) {
        if (rounds < 1000 || rounds > MAX_ROUNDS) throw new Problem("rounds must be from 1000 to " + MAX_ROUNDS);
        return rounds == IMPLIED_ROUNDS ? "" : "rounds=" + rounds + "$";
    }

    private static String bcrypt(byte[] password, String salt, int cost, String ident) {
        if (cost < BCrypt.MIN_COST || cost > MAX_BCRYPT_COST)
            throw new Problem("bcrypt's rounds must be from " + BCrypt.MIN_COST + " to " + MAX_BCRYPT_COST);
        BCrypt.Version version = switch (ident) {
            case "", "2b" -> BCrypt.Version.VERSION_2B;
            case "2a" -> BCrypt.Version.VERSION_2A;
            case "2y" -> BCrypt.Version.VERSION_2Y;
            default -> throw new Problem("ident must be 2a, 2b or 2y");
        };
        byte[] rawSalt = new Radix64Encoder.Default().decode(salt.getBytes(StandardCharsets.US_ASCII));
        byte[] used = Arrays.copyOf(password, Math.min(password.length, BCRYPT_PASSWORD_BYTES));
        return new String(BCrypt.with(version).hash(cost, rawSalt, used), StandardCharsets.US_ASCII);
    }
}
