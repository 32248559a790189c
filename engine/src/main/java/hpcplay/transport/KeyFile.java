package hpcplay.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.KeyPair;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A login key on disk, read once for all hosts. Its passphrase is asked for once, when a host accepts the key. */
final class KeyFile {
    private static final Pattern PUBLIC = Pattern.compile("(?:ssh|ecdsa|sk)-\\S+ (\\S+)");
    private static final Pattern OPENSSH = Pattern.compile("-----BEGIN OPENSSH PRIVATE KEY-----([^-]+)");
    private static final String OPENSSH_MAGIC = "openssh-key-v1\0";
    private static final int PASSPHRASE_TRIES = 3;

    private final Path path;
    private Optional<SshKey> publicKey = Optional.empty();
    private Optional<KeyPair> pair = Optional.empty();
    private Optional<String> problem = Optional.empty();

    KeyFile(Path path) {
        this.path = path;
        try {
            String text = Files.readString(path, ISO_8859_1);
            publicKey = publicKeyIn(text);
            pair = Optional.of(KeyPair.load(new JSch(), text.getBytes(ISO_8859_1), null));
        } catch (IOException e) {
            problem = Optional.of(Files.exists(path) ? "cannot be read" : "does not exist");
        } catch (JSchException | RuntimeException e) {
            problem = Optional.of("is not a private key that hpcplay can read; load it into ssh-agent");
        }
    }

    /** The key or certificate in a {@code .pub} file. */
    static Optional<SshKey> readPublic(Path file) {
        try {
            return publicKeyIn(Files.readString(file, ISO_8859_1));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Optional<SshKey> publicKeyIn(String text) {
        Matcher line = PUBLIC.matcher(text);
        if (line.lookingAt()) return Optional.of(new SshKey(line.group(1)));
        Matcher armoured = OPENSSH.matcher(text);
        if (!armoured.find()) return Optional.empty();
        // In the clear: the magic, the cipher, the KDF and its options, a count, and the public key.
        ByteBuffer fields = ByteBuffer.wrap(Base64.getMimeDecoder().decode(armoured.group(1)));
        fields.position(OPENSSH_MAGIC.length());
        for (int i = 0; i < 3; i++) SshKey.readField(fields);
        fields.position(fields.position() + Integer.BYTES);
        return Optional.of(SshKey.of(SshKey.readField(fields)));
    }

    /** Only an encrypted PEM file with no {@code .pub} beside it must be unlocked for this. */
    synchronized Optional<SshKey> publicKey(Prompt prompt) {
        if (publicKey.isEmpty() && (isLocked() || pair.isEmpty())) publicKey = readPublic(Path.of(path + ".pub"));
        if (publicKey.isEmpty())
            publicKey = unlocked(prompt).map(KeyPair::getPublicKeyBlob).map(SshKey::of);
        return publicKey;
    }

    synchronized boolean isLocked() {
        return pair.filter(KeyPair::isEncrypted).isPresent();
    }

    /** Why it cannot sign, as a predicate to its name. */
    synchronized Optional<String> problem() {
        return problem;
    }

    Optional<byte[]> sign(byte[] data, String algorithm, Prompt prompt) {
        return unlocked(prompt).map(key -> key.getSignature(data, algorithm));
    }

    private synchronized Optional<KeyPair> unlocked(Prompt prompt) {
        for (int tries = 0; isLocked() && problem.isEmpty(); tries++) {
            Optional<String> passphrase = tries == PASSPHRASE_TRIES
                    ? Optional.empty()
                    : prompt.askSecret((tries == 0 ? "" : "Wrong. ") + "Passphrase for " + path + ": ");
            if (passphrase.isPresent() && !passphrase.get().isEmpty()) {
                pair.orElseThrow().decrypt(passphrase.get().getBytes(UTF_8));
            } else {
                problem = Optional.of("needs its passphrase; run from a terminal, or load it with ssh-add");
            }
        }
        return problem.isEmpty() ? pair : Optional.empty();
    }
}
