package hpcplay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcplay.value.LosslessText;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Opens what {@code ansible-vault} has encrypted. Every failure is an {@link InputException}. Threads may share it.
 *
 * @param idMustMatch whether only passwords with the id in the header are tried; otherwise they are only tried first
 */
public record Vault(List<VaultPassword> passwords, boolean idMustMatch) {
    public static final Vault WITHOUT_PASSWORDS = new Vault(List.of(), false);
    /** The most that is encrypted or decrypted, which happens in memory. */
    public static final int MAX_PLAIN_BYTES = 32 << 20;
    /** Hex of hex, and line ends. */
    public static final int MAX_ENCRYPTED_BYTES = MAX_PLAIN_BYTES / 8 * 33;

    private static final int HEADER_BYTES = 32;

    /** Decrypted bytes, and the password that opened them under the id that the header names. */
    public static final class Opened {
        private final byte[] bytes;
        private final VaultPassword password;

        private Opened(byte[] bytes, VaultPassword password) {
            this.bytes = bytes;
            this.password = password;
        }

        public byte[] bytes() {
            return bytes;
        }

        public VaultPassword password() {
            return password;
        }
    }

    public static boolean isEncrypted(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, HEADER_BYTES), UTF_8);
        return SourceFiles.withoutByteOrderMark(start).stripLeading().startsWith(VaultEnvelope.MARK + ";");
    }

    public static boolean isEncrypted(Path file) {
        // A look into a pipe would take the bytes from its real reader. Nothing in the jar is encrypted.
        if (!file.getFileSystem().equals(FileSystems.getDefault()) || !Files.isRegularFile(file)) return false;
        try (InputStream input = Files.newInputStream(file)) {
            return isEncrypted(input.readNBytes(HEADER_BYTES));
        } catch (IOException reportedByItsReader) {
            return false;
        }
    }

    /** As {@link SourceFiles#read}, but decrypted if the file is encrypted. */
    public String read(Path file) {
        return isEncrypted(file) ? SourceFiles.text(decrypt(file), file) : SourceFiles.read(file);
    }

    public byte[] decrypt(Path file) {
        return open(SourceFiles.bytes(file, MAX_ENCRYPTED_BYTES), SourceFiles.origin(file))
                .bytes();
    }

    /** A {@code !vault} value. It needs its password only if it is used. */
    public Value value(String encrypted, Origin origin) {
        return new Value.Secret(new Value.Encrypted(() -> Value.of(
                LosslessText.decode(open(encrypted.getBytes(UTF_8), origin).bytes()))));
    }

    public Opened open(byte[] encrypted, Origin origin) {
        VaultEnvelope envelope =
                VaultEnvelope.parse(SourceFiles.withoutByteOrderMark(new String(encrypted, UTF_8)), origin);
        List<VaultPassword> candidates = passwords.stream()
                .filter(password -> !idMustMatch || password.id().equals(envelope.id))
                .sorted(Comparator.comparing(password -> !password.id().equals(envelope.id)))
                .toList();
        for (VaultPassword password : candidates) {
            Optional<byte[]> plain = password.decrypt(envelope);
            if (plain.isPresent()) return new Opened(plain.get(), password.withId(envelope.id));
        }
        throw new InputException(origin, refusal(envelope.id, candidates));
    }

    private String refusal(String id, List<VaultPassword> tried) {
        String state = id.equals(VaultPassword.DEFAULT_ID)
                ? "this is encrypted"
                : "this is encrypted for the vault id '" + id + "'";
        if (passwords.isEmpty()) {
            return state + "; give its password with --ask-vault-pass, --vault-password-file or --vault-id";
        }
        if (tried.isEmpty()) return state + ", and vault_id_match is set; give --vault-id " + id + "@FILE";
        return state + ", and no vault password opens it (tried: "
                + tried.stream().map(VaultPassword::id).collect(joining(", "))
                + "); the password is wrong, or the text was altered";
    }
}
