package hpcplay.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Origin;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The files in {@code resources/vault} were made by ansible-vault 2.19. */
class VaultTest {
    private static final Path FILES = Path.of("src/test/resources/vault");
    private static final VaultPassword USUAL = new VaultPassword("default", "open sesame".getBytes(UTF_8));
    private static final VaultPassword PROD = new VaultPassword("prod", "prod-pässword".getBytes(UTF_8));
    private static final Vault VAULT = new Vault(List.of(USUAL, PROD), false);
    private static final String VARIABLES = SourceFiles.read(FILES.resolve("variables-1.1.yml"));

    @Test
    void opensWhatAnsibleVaultWrote() {
        assertThat(VAULT.read(FILES.resolve("variables-1.1.yml"))).isEqualTo("db_phrase: tangerine-42\nport: 5432\n");
        assertThat(VAULT.decrypt(FILES.resolve("empty-1.1.txt"))).isEmpty();
        assertThat(VAULT.decrypt(FILES.resolve("binary-1.2.bin")))
                .isEqualTo("caf\u00c3\u00a9\r\n\0\u00ff binary".getBytes(ISO_8859_1));
    }

    @Test
    void writesTheSameTextAsAnsibleVaultGivenItsSalt() {
        String theirs = SourceFiles.read(FILES.resolve("binary-1.2.bin"));
        byte[] salt = VaultEnvelope.parse(theirs, Origin.of("f")).salt;
        VaultCipher cipher = new VaultCipher("prod-pässword".getBytes(UTF_8), salt);
        byte[] ciphertext = cipher.encrypt(VAULT.decrypt(FILES.resolve("binary-1.2.bin")));
        assertThat(new VaultEnvelope("prod", salt, cipher.signature(ciphertext), ciphertext).text())
                .isEqualTo(theirs);
    }

    @Test
    void everyEncryptionHasItsOwnSalt() {
        byte[] block = "sixteen bytes ..".getBytes(UTF_8);
        String encrypted = USUAL.encrypt(block);
        assertThat(encrypted).startsWith("$ANSIBLE_VAULT;1.1;AES256\n").isNotEqualTo(USUAL.encrypt(block));
        assertThat(open(VAULT, encrypted)).isEqualTo("sixteen bytes ..");
    }

    @Test
    void survivesEditors() {
        for (String saved : List.of(
                VARIABLES.replace("\n", "\r\n"),
                "\uFEFF" + VARIABLES,
                VARIABLES.strip(),
                "\n" + VARIABLES + "\n\n",
                VARIABLES.replace('\n', ' '))) {
            assertThat(Vault.isEncrypted(saved.getBytes(UTF_8))).isTrue();
            assertThat(open(VAULT, saved)).contains("tangerine-42");
        }
    }

    @Test
    void anIdIsOnlyAHintUnlessItMustMatch() {
        String encrypted = SourceFiles.read(FILES.resolve("binary-1.2.bin"));
        List<VaultPassword> renamed = List.of(PROD.withId("other"));
        assertThat(open(new Vault(renamed, false), encrypted)).endsWith("binary");
        assertThatThrownBy(() -> open(new Vault(renamed, true), encrypted))
                .hasMessageContaining("--vault-id prod@FILE");
    }

    @Test
    void namesWhatIsWrong() {
        assertThatThrownBy(() -> open(Vault.WITHOUT_PASSWORDS, VARIABLES)).hasMessageContaining("--ask-vault-pass");
        assertThatThrownBy(() -> open(new Vault(List.of(PROD), false), VARIABLES))
                .hasMessageContaining("(tried: prod)");
        assertThatThrownBy(() -> open(VAULT, VARIABLES.substring(0, 200))).hasMessageContaining("cut short");
        assertThatThrownBy(() -> open(VAULT, VARIABLES + "=======\n")).hasMessageContaining("damaged");
        assertThatThrownBy(() -> open(VAULT, VARIABLES + "3030")).hasMessageContaining("altered");
        assertThatThrownBy(() -> open(VAULT, VARIABLES.replace("1.1", "1.0"))).hasMessageContaining("format 1.0");
    }

    private static String open(Vault vault, String encrypted) {
        return new String(vault.open(encrypted.getBytes(UTF_8), Origin.of("f")).bytes(), UTF_8);
    }
}
